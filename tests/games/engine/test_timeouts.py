from functools import reduce

import pytest

from games.engine.moves import By, Kind, Move, Pile
from games.engine.play import apply
from games.engine.state import Exit, Phase
from games.engine.timeouts import timeout_moves
from tests.positions import CLOSES_WITH_12E, close, new_game, pass_turn, position, view

OTHER = "1e 3e 5e 2o 4o 5b 10b"


def miss(state):
    return reduce(apply, timeout_moves(state), state)


def test_the_server_draws_from_the_stock_and_discards_for_the_fewest_points():
    state = position("4c 5c 6c 11o 11e 7b 2b", OTHER, stock="11b")
    assert timeout_moves(state) == [
        Move(Kind.DRAW, 0, pile=Pile.STOCK, by=By.CLOCK),
        Move(Kind.DISCARD, 0, card="7b", by=By.CLOCK),
    ]
    assert view(miss(state), 0)["seats"][0]["misses_left"] == 2


@pytest.mark.parametrize(
    ("hand", "kind"),
    [
        (CLOSES_WITH_12E, Kind.DISCARD),
        ("1c 2c 3c 4c 5c 6c 7c 12e", Kind.CLOSE),
        ("1c 2c 3c 1o 5c 6c 7c 12e", Kind.CLOSE),
    ],
)
def test_the_server_closes_only_with_a_run_of_seven(hand, kind):
    assert timeout_moves(position(hand, OTHER)) == [Move(kind, 0, card="12e", by=By.CLOCK)]


def test_the_third_miss_in_a_row_forfeits():
    state = new_game()
    absent = state.turn
    state = miss(pass_turn(miss(pass_turn(miss(state)))))
    assert (state.players[absent].exit, state.winner) == (Exit.FORFEITED, 1 - absent)


def test_the_sixth_miss_in_a_game_forfeits():
    state = new_game()
    absent = state.turn
    for _ in range(5):
        state = pass_turn(pass_turn(pass_turn(miss(state))))
    assert state.phase is Phase.DRAW
    assert miss(state).players[absent].exit is Exit.FORFEITED


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_game_is_aborted_when_everybody_walks_away(seats):
    state = new_game(seats)
    for _ in range(2 * seats + 1):
        state = miss(state)
    assert (state.phase, state.winner) == (Phase.OVER, None)


def test_a_result_gives_way_to_the_next_deal():
    assert miss(close(position(CLOSES_WITH_12E, OTHER))).round.number == 2
