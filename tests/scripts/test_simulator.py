"""The tuning's simulator is a second copy of the rules and the expert, in C."""

import json
from random import Random

import pytest

from games.bots.model import WEIGHTS, load_model
from scripts.tune_expert import simulation
from scripts.tune_expert.survey import check_simulator

pytestmark = pytest.mark.exhaustive

LAYERS = json.loads(WEIGHTS.read_text())["layers"]


def test_the_simulator_agrees_with_the_engine_and_the_expert():
    packed = simulation.packed_model(load_model(), LAYERS)
    check_simulator(load_model(), packed, rounds=8, chance=Random(0))
    with pytest.raises(AssertionError, match="The simulator differs"):
        check_simulator(load_model(), packed * 0, rounds=1, chance=Random(0))
