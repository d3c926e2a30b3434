"""Fits the expert from nothing: `python -m scripts.tune_expert`. Needs NumPy and a C compiler."""

import argparse
import json
import math
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

from games.bots.model import WEIGHTS, Model
from games.bots.network import Network
from scripts.tune_expert.arrays import Array
from scripts.tune_expert.learning import Learner
from scripts.tune_expert.practice import practise
from scripts.tune_expert.rivals import fit_reading
from scripts.tune_expert.simulation import HIDDEN_UNITS, WIDTH, packed_model
from scripts.tune_expert.survey import check_simulator, play_round
from scripts.tune_expert.win_curves import fit_win_curves

ROUNDS_FOR_WIN_CURVES = 1_500
ROUNDS_FOR_CHECK = 20
# Before these generations the reading of rivals is fitted anew, from so many rounds.
ROUNDS_FOR_READING = {4: 600, 14: 3_000}
GENERATIONS = 130
LESSONS_IN_A_GENERATION = 50_000
GENERATIONS_KEPT = 40
STEPS_IN_A_GENERATION = 1_000
RATE, DECAY = 0.002, 0.03


def tune(seed: int, generations: int, path: Path) -> None:
    chance = Random(f"tune:{seed}")
    learner = Learner([WIDTH, *HIDDEN_UNITS, 1], seed)
    curves = fit_win_curves(ROUNDS_FOR_WIN_CURVES, chance)
    model = Model({}, [20.0] + [0.0] * 8, 0.0, curves, learner.value)
    kept: list[Array] = []
    for generation in range(generations):
        if rounds := ROUNDS_FOR_READING.get(generation):
            model = fit_reading(
                [each for _ in range(rounds) for each in play_round(model, chance)], model
            )
            _check(model, learner, chance)
            # The reading goes into every row, so the lessons so far are out of date.
            kept = []
        lessons = practise(packed_model(model, learner.layers()), LESSONS_IN_A_GENERATION, chance)
        kept = [*kept, lessons][-GENERATIONS_KEPT:]
        fading = (1 + math.cos(math.pi * generation / generations)) / 2
        learner.study(kept, STEPS_IN_A_GENERATION, RATE * fading, DECAY)
        write(model, learner, path)
        print(f"generation {generation + 1} of {generations}", file=sys.stderr)


def _check(model: Model, learner: Learner, chance: Random) -> None:
    layers = learner.layers()
    as_stored = replace(model, value=Network(layers))
    check_simulator(as_stored, packed_model(model, layers), ROUNDS_FOR_CHECK, chance)


def write(model: Model, learner: Learner, path: Path) -> None:
    stored = {
        "clues": model.clues,
        "points_in_hand": model.points_in_hand,
        "lay_off_share": model.lay_off_share,
        "win_curves": model.win_curves,
        "layers": learner.layers(),
    }
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in stored.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.tune_expert", description=__doc__)
    parser.add_argument("out", type=Path, help=f"written after each generation; see {WEIGHTS.name}")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    options = parser.parse_args()
    tune(options.seed, options.generations, options.out)


if __name__ == "__main__":
    main()
