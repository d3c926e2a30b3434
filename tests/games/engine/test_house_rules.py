import random

import pytest

from games.engine import refusals
from games.engine.house_rules import FiguresNeedForty, differences, rules_with
from games.engine.moves import Kind, Move
from games.engine.play import apply
from games.engine.state import Phase
from tests.positions import CLOSES_WITH_12E, close, points, position, random_rules, showdown

COMING_BACK = rules_with("standard", {"come_back": "yes"})
HANDS = (
    CLOSES_WITH_12E,
    "1e 3e 5e 2o 4o 5b 10b",
    "2e 4e 6e 5o 6o 7b 12b",
    "1b 3b 6b 3o 7o 10e 12o",
)


def after(state, *moves):
    for kind, seat in moves:
        state = apply(state, Move(kind, seat))
    return state


def two_go_out():
    """Totals of −8, 45, 60 and 70, with the limit at 50."""
    return close(position(*HANDS, limit=50, totals=[0, 15, 20, 30], rules=COMING_BACK))


def test_the_traditional_preset():
    rules = rules_with("traditional", {})
    assert points(showdown("4c 5c 6c 11o 11e 11b 2b", "2o 3o 4o 12e 12b 12o 7c", rules=rules)) == (
        2,
        0,
    )
    assert (
        points(showdown("2c 3c 4c 1o 6c 7c 10c", "5c 6o 7o 10o 12e 12b 11e", rules=rules))[0] == -25
    )


def test_with_48_cards_the_8_and_the_9_lie_between_the_7_and_the_jack():
    rules = rules_with("standard", {"deck": "48"})
    assert points(showdown("7c 8c 9c 10c 1e 2e 3e", "6b 7b 10b 8o 9e 2o 4o", rules=rules)) == (
        -10,
        46,
    )
    with pytest.raises(FiguresNeedForty):
        rules_with("standard", {"deck": "48", "figures": "8-9-10"})


@pytest.mark.parametrize("seed", range(20))
def test_the_differences_name_the_rules_exactly(seed):
    rules = random_rules(random.Random(seed))
    assert rules_with("standard", differences(rules)) == rules


def test_who_comes_back_has_the_highest_total_still_in_and_the_deal_waits_for_the_answer():
    state = after(two_go_out(), (Kind.READY, 0), (Kind.READY, 1), (Kind.COME_BACK, 3))
    assert (state.phase, [player.total for player in state.players]) == (
        Phase.RESULT,
        [-8, 45, 60, 45],
    )
    state = after(state, (Kind.READY, 2))
    assert [len(hand) for hand in state.round.hands] == [7, 7, 0, 7]
    assert [player.place for player in state.players] == [None, None, 4, None]


def test_silence_declines():
    state = after(two_go_out(), (Kind.DEAL, None))
    with pytest.raises(refusals.NotInTheGame):
        after(state, (Kind.COME_BACK, 2))


def test_it_is_not_offered_twice_or_after_resigning_or_without_two_others_in():
    twice = position(*HANDS[:3], limit=50, totals=[0, 0, 20], rules=COMING_BACK)
    resigned = after(close(position(*HANDS[:3], rules=COMING_BACK)), (Kind.RESIGN, 2))
    for state in (close(twice.with_player(2, came_back=True)), resigned):
        with pytest.raises(refusals.NotInTheGame):
            after(state, (Kind.COME_BACK, 2))
    assert (
        close(position(*HANDS[:2], limit=50, totals=[0, 30], rules=COMING_BACK)).phase is Phase.OVER
    )
