"""Rules and deals are read as each release stored them."""

import json
from pathlib import Path

import pytest

from games.engine.moves import Kind, Move
from games.engine.play import apply
from games.engine.rules import STANDARD
from games.engine.storing import read_deal, read_rules, write_deal
from tests.positions import CLOSES_WITH_12E, close, house, position, view

RELEASED = json.loads((Path(__file__).parents[2] / "releases/0.1.0/record.json").read_text())


def dealt_after_a_return():
    """Seat 2 scores 60 with the limit at 50, and comes back at 30."""
    hands = CLOSES_WITH_12E, "1e 3e 5e 2o 4o 5b 10b", "12o 12c 10o 10e 7e 7b 6o"
    state = close(position(*hands, limit=50, rules=house(come_back="yes")))
    return apply(apply(state, Move(Kind.COME_BACK, 2)), Move(Kind.DEAL))


def test_the_rules_that_0_1_0_stored_have_the_standard_values_of_the_later_fields():
    assert read_rules(RELEASED["rules"]) == STANDARD


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0", "this"])
def test_a_stored_return_is_read(release):
    dealt = dealt_after_a_return()
    stored = json.loads(json.dumps(write_deal(dealt)))
    if release != "this":
        comebacks = [player.pop("comebacks") for player in stored["players"]]
        stored |= {"comebacks": comebacks} if release == "0.2.0" else {}
    assert view(read_deal(dealt.setup, stored), 0) == view(dealt, 0)
    assert view(dealt, 0)["comebacks"] == [{"seat": 2, "round": 1, "points": -30, "at": 30}]
