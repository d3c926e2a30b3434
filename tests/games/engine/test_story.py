from dataclasses import replace

import pytest

from games.engine.moves import Kind
from games.engine.observation import observe
from games.engine.serialising import game_view
from games.engine.state import Comeback, Event, Phase
from tests.positions import close, new_game, pass_turn, position, view

RIVAL = "2e 3e 5e 10o 12c 10b 6b"


def story_of(sheet, winner, **player):
    state = new_game(len(sheet[0])).with_player(0, **player)
    state = state.with_round(events=(Event(state.seq, Kind.RESIGN, 1),))
    return view(replace(state, sheet=sheet, winner=winner, phase=Phase.OVER), None)["story"]


@pytest.mark.parametrize(
    ("options", "in_danger"),
    [
        ({"limit": 100}, [False, True]),
        ({"limit": 150}, [False, False]),
        ({"limit": 1}, [False, False]),
        ({"limit": 0, "rounds": 3}, [False, False]),
    ],
)
def test_a_player_is_in_danger_within_a_lost_round_of_the_limit(options, in_danger):
    state = position("4c 5c 6c 11o 11e 11b 2b", RIVAL, totals=(80, 81), **options)
    assert [seat["in_danger"] for seat in view(state, 0)["seats"]] == in_danger


def test_the_course_follows_a_return_and_stops_where_a_player_went_out():
    sheet = ((60, 5, 55, -8), (2, -10, None, 30))
    story = story_of(sheet, 1, came_back=True, comebacks=(Comeback(1, -55, 5),))
    assert story["course"] == [[5, 5, 55, -8], [7, -5, None, 22]]


def test_the_best_moment_is_the_winners_deepest_fall():
    moment = story_of(((20, -8), (15, -10), (-10, 40), (-7, 45)), 0)["best_moment"]
    assert moment == {"kind": "turnaround", "seat": 0, "round": 2, "points": 35, "against": -18}


def test_without_a_turnaround_it_is_the_round_that_gained_most():
    moment = story_of(((-8, 30), (9, -35), (-10, 33), (-9, 30)), 0)["best_moment"]
    assert moment == {"kind": "round", "seat": 1, "round": 2, "points": -35, "against": 9}


def test_a_chinchon_is_always_the_best_moment():
    state = close(position("2c 3c 4c 5c 6c 7c 10c 12e", RIVAL))
    assert view(state, 1)["story"]["best_moment"] == {"kind": "chinchon", "seat": 0, "round": 1}


def test_a_game_without_a_winner_has_no_best_moment():
    assert story_of(((20, -8),), None)["best_moment"] is None


def test_a_hand_that_may_close_shows_the_layout_that_closes():
    seen = view(position("1o 1c 1e 3b 5b 6b 7b 12e", RIVAL), 0)
    assert sorted(seen["layout"]["left"]) == ["12e", "1c", "1e"]
    melds = [["5b", "6b", "7b"], ["1c", "1e", "1o"]]
    assert seen["closing_layout"] == {"melds": melds, "left": ["3b", "12e"], "points": 13}
    assert view(position("1o 1c 2o 3b 5b 6b 7b 12e", RIVAL), 1)["closing_layout"] is None


@pytest.mark.parametrize(("since", "first"), [(0, 2), (4, 5), (20, 14), (None, 14)])
def test_a_view_brings_the_moves_that_its_reader_has_missed(since, first):
    state = new_game()
    for _ in range(10):
        state = pass_turn(state)
    seen = game_view(observe(state, None), since)
    moves = seen["earlier_moves"] + seen["moves"]
    assert [move["seq"] for move in moves] == list(range(first, 22))
    assert not any(move["card"] for move in moves if move["pile"] == "stock")
