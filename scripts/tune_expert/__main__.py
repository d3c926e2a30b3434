"""Fits the expert from nothing: `python -m scripts.tune_expert games/bots/expert/weights.npz`."""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from games.bots.expert import standings
from games.bots.expert.features.clues import CLUES, Reading
from games.bots.expert.features.rows import WIDTH
from games.bots.expert.model import Model
from scripts.tune_expert.learning import Learner
from scripts.tune_expert.practice import practise
from scripts.tune_expert.shelf import Shelf
from scripts.tune_expert.studying import study_reading, study_standings, study_values
from scripts.tune_expert.tables import Tables, random_game

LAYERS = {
    "reading": (CLUES, 40, 24, len(Reading._fields)),
    "standing": (standings.NUMBERS, 32, 16, 1),
    "value": (WIDTH, 256, 96, 1),
}
# The seats of each batch of tables. Larger tables come down to two players as well.
BATCHES = (2, 6, 2, 4, 2, 8, 2, 3, 2, 6, 2, 5, 2, 7, 2, 2, 2, 2)
TABLES_IN_A_BATCH = 200
GENERATIONS = 500
LESSONS_KEPT, SURVEYS_KEPT, RESULTS_KEPT = 2_500_000, 200_000, 100_000
VALUE_STEPS, READING_STEPS, STANDING_STEPS = 400, 60, 6
RATE = 0.002


class Tuning:
    def __init__(self, seed: int, tables: int) -> None:
        self.seed, self.chance, games = seed, np.random.default_rng(seed), Random(seed)
        self.reading, self.standing, self.value = (
            Learner(sizes, self.chance) for sizes in LAYERS.values()
        )
        self.batches = [
            Tables.of([random_game(games) for _ in range(tables)], seats) for seats in BATCHES
        ]
        self.lessons, self.surveys = Shelf(LESSONS_KEPT), Shelf(SURVEYS_KEPT)
        self.results = {seats: Shelf(RESULTS_KEPT) for seats in BATCHES}

    def model(self) -> Model:
        return deepcopy(Model(self.reading.average, self.standing.average, self.value.average))

    def run(self, generation: int, rate: float, play: Any = map) -> None:
        """The lessons so far are studied while the next are played."""
        seeds = [(self.seed, generation, batch) for batch in range(len(BATCHES))]
        played = play(practise, self.batches, [self.model()] * len(BATCHES), seeds)
        if generation:
            self._study(rate)
        for batch, (tables, lessons, surveys, results) in enumerate(played):
            self.batches[batch] = tables
            self.lessons.add(lessons)
            self.surveys.add(surveys)
            self.results[BATCHES[batch]].add(results)

    def _study(self, rate: float) -> None:
        chance, settled = self.chance, self.standing.average
        for _ in range(VALUE_STEPS):
            study_values(self.value, self.lessons.sample(512, chance), self.value.average, rate)
        for _ in range(READING_STEPS):
            study_reading(self.reading, self.surveys.sample(128, chance), 3 * rate)
        for seats in BATCHES * STANDING_STEPS:
            results = self.results[seats].sample(512, chance)
            study_standings(self.standing, results, settled, chance, rate)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.tune_expert", description=__doc__)
    parser.add_argument("out", type=Path, help="written after each generation")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--tables", type=int, default=TABLES_IN_A_BATCH, help="in each batch")
    parser.add_argument("--workers", type=int, help="changes no result")
    asked, began = parser.parse_args(), time.monotonic()
    tuning = Tuning(asked.seed, asked.tables)
    # The first generation compiles the simulator, and the workers inherit it.
    tuning.run(0, RATE)
    with ProcessPoolExecutor(asked.workers, get_context("fork")) as pool:
        for generation in range(1, asked.generations):
            fading = 1 - generation / asked.generations
            tuning.run(generation, RATE * fading, pool.map)
            tuning.model().save(asked.out)
            print(
                f"generation {generation + 1} of {asked.generations}:"
                f" {tuning.lessons.added:,} lessons in {time.monotonic() - began:.0f} s",
                file=sys.stderr,
            )


if __name__ == "__main__":
    main()
