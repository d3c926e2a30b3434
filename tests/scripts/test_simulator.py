"""The simulator has its own copy of the rules, and runs the expert's features compiled."""

from collections import defaultdict
from itertools import count, islice
from random import Random

import numpy as np
import pytest

from games.bots.expert.choosing import Thought
from games.bots.expert.features.memory import CLOSE
from games.bots.expert.model import WEIGHTS, load_model
from games.bots.levels import Level, choose
from games.bots.turn import Turn
from games.engine.moves import Kind
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import STANDARD
from scripts.tune_expert.__main__ import RATE, Tuning
from scripts.tune_expert.contest import share_won
from scripts.tune_expert.copying import copies_of
from scripts.tune_expert.simulator.rounds import NOBODY
from scripts.tune_expert.simulator.scoring import CHINCHON
from scripts.tune_expert.simulator.thinking import play_up_to_a_thought, think
from scripts.tune_expert.tables import as_records
from tests.positions import house, new_game, random_rules

# Compiling takes a minute, so one process runs them all.
pytestmark = [pytest.mark.exhaustive, pytest.mark.xdist_group("simulator")]

MODEL = load_model(WEIGHTS, np.float32)


def turns():
    """Each state, and the state after its move, under all kinds of rules."""
    chance = Random(0)
    for seed in count():
        rules = chance.choice([house("conga"), house("argentina"), STANDARD, random_rules(chance)])
        state = new_game(chance.choice([2, 2, 3, 4, 6, 8]), seed=seed, rules=rules)
        while state.turn is not None:
            before = state
            state = apply(state, choose(Level.NORMAL, observe(state, state.turn), chance))
            yield before, state


def test_it_describes_each_move_as_the_site_does():
    for state, _ in islice(turns(), 400):
        thought, rounds = Thought(Turn(observe(state, state.turn))), copies_of(state, 1)
        rounds["is_wild"] = True
        packs, stakes = as_records([thought.pack]), as_records([thought.stakes])[None]
        thoughts = think(rounds, np.array([0]), packs, stakes, MODEL)
        is_close = thoughts.options["kind"] == CLOSE
        rows = [row for move, row in thought.rows.items() if move.kind is not Kind.CLOSE]
        assert thoughts.rows[~is_close] == pytest.approx(np.array(rows), abs=0.02)
        closes = [
            CHINCHON if each.chinchon else each.points for each in thought.turn.closes.values()
        ]
        assert thoughts.options["score"][is_close].tolist() == closes[:1]


def test_it_scores_nearly_every_hand_as_the_engine_does():
    """It lays cards off one by one, which among many melds is not always the best way."""
    same = defaultdict(list)
    for before, after in islice(((one, two) for one, two in turns() if two.round.result), 300):
        rounds, result = copies_of(before, 1), after.round.result
        play_up_to_a_thought(rounds, as_records([Thought(Turn(observe(before, before.turn))).pack]))
        assert (rounds["chinchon_by"][0] != NOBODY) == result.chinchon
        scored = zip(result.hands.values(), rounds["points"][0], strict=False)
        same[len(result.hands) == 2] += [hand.points == points for hand, points in scored]
    assert np.mean(same[True]) > 0.98
    assert np.mean(same[False]) > 0.88


def test_practice_teaches_and_the_stored_weights_beat_a_beginners(tmp_path):
    tuning = Tuning(seed=0, tables=5)
    untaught = tuning.model()
    for generation in range(3):
        tuning.run(generation, RATE)
    tuning.model().save(tmp_path / "weights.npz")
    taught = load_model(tmp_path / "weights.npz", np.float32)
    assert share_won([taught, untaught], STANDARD, seats=2, games=60, seed=0) > 0.75
    assert share_won([MODEL, taught], STANDARD, seats=2, games=60, seed=0) > 0.65
