"""The view says what ended a game."""

import pytest

from games.engine.moves import By, Kind, Move
from games.engine.play import apply
from games.engine.rules import NO_LIMIT
from games.engine.state import Phase
from games.engine.timeouts import timeout_moves
from tests.positions import CLOSES_WITH_12E, close, new_game, position, view

COSTS_30 = "1e 3e 5e 2o 4o 5b 10b"
COSTS_40 = "2e 4e 6e 5o 6o 7b 12b"
COSTS_40_TOO = "1b 3b 6b 3o 7o 10e 12o"
MATCH = {"limit": NO_LIMIT, "rounds": 1}


def ending(state):
    """Without the fields that are empty."""
    return {name: it for name, it in view(state, None)["ending"].items() if it not in (None, False)}


def left_to_the_clock(state):
    while state.phase is not Phase.OVER:
        state = apply(state, timeout_moves(state)[0])
    return state


def test_a_game_that_goes_on_has_no_ending():
    assert view(close(position(CLOSES_WITH_12E, COSTS_30)), 0)["ending"] is None


@pytest.mark.parametrize(
    ("hand", "options", "cause"),
    [
        ("1c 2c 3c 4c 5c 6c 7c 12e", {"totals": [40, 0]}, "chinchon"),
        (CLOSES_WITH_12E, {"totals": [0, 90]}, "above_limit"),
        (CLOSES_WITH_12E, {"totals": [109, 90]}, "all_above_limit"),
        (CLOSES_WITH_12E, {"limit": 1}, "fewest_points"),
        (CLOSES_WITH_12E, MATCH, "fewest_points"),
    ],
)
def test_a_round_that_decides_the_game_has_a_showdown(hand, options, cause):
    assert ending(close(position(hand, COSTS_30, **options))) == {"cause": cause, "showdown": True}


@pytest.mark.parametrize(
    ("options", "winner", "rule"),
    [
        ({"totals": [99, 0, 10], **MATCH}, 2, "last_round"),
        ({"totals": [109, 99, 71]}, 0, "closer"),
        ({"totals": [120, 70, 80]}, 1, "after_closer"),
    ],
)
def test_a_tie_names_the_rule_that_broke_it(options, winner, rule):
    state = close(position(CLOSES_WITH_12E, COSTS_40, COSTS_30, **options))
    assert (state.winner, ending(state)["tie_break"]) == (winner, rule)


def test_a_last_round_that_is_tied_too_breaks_no_tie():
    state = position(CLOSES_WITH_12E, COSTS_40, COSTS_40_TOO, totals=[99, 0, 0], **MATCH)
    assert ending(close(state))["tie_break"] == "after_closer"


def test_a_tie_in_a_round_that_nobody_closed_goes_by_the_lead():
    state = position(f"{COSTS_40} 12e", COSTS_40_TOO, limit=1)
    state = apply(state.with_round(turns_played=119), Move(Kind.DISCARD, 0, card="12e"))
    assert (state.winner, ending(state)["tie_break"]) == (0, "lead")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Move(Kind.RESIGN, 1), "resigned"),
        (Move(Kind.RESIGN, 1, by=By.SERVER), "left_behind"),
        (Move(Kind.FORFEIT, 1, by=By.CLOCK), "forfeited"),
    ],
)
def test_the_last_opponent_to_leave_is_named(move, cause):
    three = apply(position(CLOSES_WITH_12E, COSTS_30, COSTS_40), Move(Kind.RESIGN, 2))
    for state in (three, close(three)):
        assert ending(apply(state, move)) == {"cause": cause, "seat": 1}


def test_a_stopped_game_says_why():
    state = new_game()
    assert ending(apply(state, Move(Kind.ABORT, by=By.SERVER))) == {"cause": "stopped"}
    assert ending(apply(state, Move(Kind.ABORT, by=By.CLOCK))) == {"cause": "expired"}
    assert ending(left_to_the_clock(state)) == {"cause": "all_absent"}


def test_all_are_absent_also_when_the_last_miss_is_the_sixth_of_the_game():
    state = position(COSTS_30, COSTS_40).with_player(0, misses=5)
    state = state.with_player(1, misses=1, misses_in_a_row=1)
    assert ending(left_to_the_clock(state)) == {"cause": "all_absent"}
