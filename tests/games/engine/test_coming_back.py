import pytest

from games.engine import refusals
from games.engine.coming_back import offered_to
from games.engine.moves import Kind, Move
from games.engine.play import apply
from games.engine.state import Phase
from tests.positions import CLOSES_WITH_12E, cards, close, house, position, view

ONCE = house(come_back="yes")
# They score −8, 30, 40 and 40.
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


def two_go_out(rules=ONCE):
    """Totals of −8, 45, 60 and 70, with the limit at 50."""
    return close(position(*HANDS, limit=50, totals=[0, 15, 20, 30], rules=rules))


def goes_out_again(rules):
    """Seat 2 comes back at 30, and reaches 70 in the second round."""
    state = close(position(*HANDS[:3], limit=50, totals=[0, 0, 20], rules=rules))
    state = after(state, (Kind.COME_BACK, 2), (Kind.DEAL, None)).with_player(1, total=10)
    state = after(state.with_round(turn=0), (Kind.DRAW, 0))
    return close(state.with_round(hands=tuple(map(cards, HANDS[:3]))))


def test_who_comes_back_has_the_highest_total_still_in_and_the_deal_waits_for_the_answer():
    state = after(two_go_out(), (Kind.READY, 0), (Kind.READY, 1), (Kind.COME_BACK, 3))
    assert state.phase is Phase.RESULT
    assert [player.total for player in state.players] == [-8, 45, 60, 45]
    state = after(state, (Kind.READY, 2))
    assert [len(hand) for hand in state.round.hands] == [7, 7, 0, 7]
    assert [player.place for player in state.players] == [None, None, 4, None]


def test_it_is_chosen_while_the_result_is_shown_and_silence_declines():
    assert offered_to(two_go_out()) == [2, 3]
    with pytest.raises(refusals.NotInTheGame):
        after(two_go_out(), (Kind.DEAL, None), (Kind.COME_BACK, 2))


def test_nobody_comes_back_under_the_standard_rules():
    with pytest.raises(refusals.NotInTheGame):
        after(two_go_out(house()), (Kind.COME_BACK, 2))


def test_yes_means_once():
    state = goes_out_again(ONCE)
    assert (state.phase, state.players[2].total) == (Phase.RESULT, 70)
    with pytest.raises(refusals.NotInTheGame):
        after(state, (Kind.COME_BACK, 2))


def test_always_means_each_time_and_the_view_lists_every_return():
    state = after(goes_out_again(house(come_back="always")), (Kind.COME_BACK, 2))
    assert view(state, None)["comebacks"] == [
        {"seat": 2, "round": 1, "points": -30, "at": 30},
        {"seat": 2, "round": 2, "points": -30, "at": 40},
    ]


@pytest.mark.parametrize("leaving", [Kind.RESIGN, Kind.FORFEIT])
def test_it_is_not_offered_after_a_resignation_or_a_forfeit(leaving):
    state = after(close(position(*HANDS, rules=house(come_back="always"))), (leaving, 2))
    with pytest.raises(refusals.NotInTheGame):
        after(state, (Kind.COME_BACK, 2))


def test_it_is_offered_only_while_two_others_are_in():
    one_is_left = close(position(*HANDS[:3], limit=50, totals=[0, 30, 30], rules=ONCE))
    for state in (one_is_left, after(two_go_out(), (Kind.RESIGN, 1))):
        assert (state.winner, offered_to(state)) == (0, [])
