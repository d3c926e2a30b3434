"""The limits 70 and 150, and matches."""

from dataclasses import replace

import pytest

from games.engine.lengths import LENGTHS
from games.engine.rules import NO_LIMIT
from games.engine.state import Phase
from tests.positions import CLOSES_WITH_12E, close, house, position

COSTS_30 = "1e 3e 5e 2o 4o 5b 10b"
COSTS_40 = "2e 4e 6e 5o 6o 7b 12b"
COSTS_40_TOO = "1b 3b 6b 3o 7o 10e 12o"


def match(*hands, number=3, rounds=3, **more):
    """The end of a round of a match."""
    state = position(*hands, limit=NO_LIMIT, rounds=rounds, **more).with_round(number=number)
    return close(replace(state, sheet=((0,) * len(hands),) * (number - 1)))


def places(state):
    return [player.place for player in state.players]


def test_the_lengths_of_a_game():
    assert list(LENGTHS) == ["1", "50", "70", "100", "150", "r3", "r5", "r7"]


@pytest.mark.parametrize("limit", [70, 150])
def test_the_limits_70_and_150_work_like_the_others(limit):
    at, above = (
        close(position(CLOSES_WITH_12E, COSTS_30, limit=limit, totals=[0, total]))
        for total in (limit - 30, limit - 29)
    )
    assert (at.phase, above.winner) == (Phase.RESULT, 0)


@pytest.mark.parametrize("rounds", [3, 5, 7])
def test_a_match_has_a_fixed_number_of_rounds(rounds):
    ends = (match(CLOSES_WITH_12E, COSTS_30, number=n + 1, rounds=rounds) for n in range(rounds))
    assert [state.phase for state in ends] == [Phase.RESULT] * (rounds - 1) + [Phase.OVER]


def test_nobody_goes_out_of_a_match_on_points():
    hands, rules = (CLOSES_WITH_12E, COSTS_30, COSTS_40), house(come_back="yes")
    for number in (2, 3):
        assert match(*hands, number=number, totals=[0, 0, 500], rules=rules).seats_in == [0, 1, 2]


def test_the_lowest_total_wins_a_match():
    state = match(CLOSES_WITH_12E, COSTS_30, COSTS_40, totals=[100, 70, 0])
    assert (state.winner, places(state)) == (2, [2, 3, 1])


def test_a_chinchon_wins_a_match_at_once():
    state = match("1c 2c 3c 4c 5c 6c 7c 12e", COSTS_30, number=2, totals=[90, 0])
    assert (state.phase, state.winner) == (Phase.OVER, 0)


def test_a_tie_goes_to_the_better_last_round():
    state = match(CLOSES_WITH_12E, COSTS_40, COSTS_30, totals=[99, 0, 10])
    assert (state.winner, places(state)) == (2, [3, 2, 1])


def test_a_further_tie_goes_to_the_closer():
    rules = house(bonus="seven")
    state = match("2o 3o 4o 12o 12c 12b 2e", CLOSES_WITH_12E, turn=1, rules=rules)
    assert (state.sheet[-1], state.winner) == ((2, 2), 1)


def test_and_then_to_the_earlier_seat_in_turn_order_after_the_closer():
    state = match(COSTS_40, CLOSES_WITH_12E, COSTS_40_TOO, turn=1, totals=[0, 99, 0])
    assert (state.winner, places(state)) == (2, [2, 3, 1])
