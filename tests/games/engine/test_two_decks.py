"""Two decks, and five to eight players."""

from itertools import permutations

import pytest

from games.engine.cards import deck_for
from games.engine.dealing import start
from games.engine.melds import is_meld
from games.engine.moves import Kind, Move, Pile
from games.engine.play import apply
from games.engine.shuffle import Chance
from games.engine.state import Setup
from tests.positions import (
    DECK,
    cards,
    close,
    house,
    new_game,
    pass_turn,
    points,
    position,
    showdown,
    view,
)

TWO = house(decks=2)
COSTS_30 = "1e 3e 5e 2o 4o 5b 10b"


def to_the_cap(state):
    while not state.round.result:
        state = pass_turn(state)
    return state


def test_the_example_of_the_rules():
    result = showdown("5c 5c 5o 2b 3b 4b 3b", "5e 5e 1b 1b 12o 12o 12c", rules=TWO)
    assert points(result) == (-7, 1)
    assert sorted(each.card for each in result.hands[1].lay_offs) == ["1b", "5e", "5e"]


@pytest.mark.parametrize("seats", range(2, 9))
def test_a_game_that_starts_with_five_or_more_players_has_two_decks(seats):
    assert len(new_game(seats).round.stock) == (80 if seats >= 5 else 40) - 7 * seats - 1


def test_the_two_decks_stay_when_fewer_than_five_are_left():
    state = to_the_cap(apply(new_game(5, limit=150), Move(Kind.RESIGN, 4)))
    this = apply(state, Move(Kind.DEAL)).round
    assert len(sum(this.hands, this.stock + this.discards)) == 80


def test_the_first_deck_is_followed_by_the_second_and_each_has_its_own_jokers():
    assert deck_for(TWO).cards == DECK.cards * 2
    assert deck_for(house(decks=2, joker="two")).cards == (*DECK.cards, "1j", "2j") * 2


def test_the_known_deal_of_two_decks():
    rules = house("argentina", decks=2)
    dealt = start(Setup(rules, 100, Chance(bytes(32), ("", "c0ffee")))).round
    assert dealt.hands == (cards("1e 2b 10b 1b 7b 11e 1o"), cards("2c 12e 4o 3o 12c 9c 8o"))
    assert (dealt.discards, len(dealt.stock)) == (("3e",), 85)


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ("5c 5c 6c", False),
        ("4c 5c 5c 6c", False),
        ("5c 5c 7c 1o", False),
        ("5c 5c", False),
        ("5c 5c 5o", True),
        ("5c 5c 1o", True),
        ("5o 5c 5e 5b 1o", True),
        ("5o 5o 5c 5c 5e 5e 5b 5b", True),
        ("5o 5o 5c 5c 5e 5e 5b 5b 1o", False),
    ],
)
def test_a_run_holds_no_twins_and_a_set_has_three_to_eight_cards(group, expected):
    assert is_meld(deck_for(TWO).pack(cards(group)), deck_for(TWO)) is expected


@pytest.mark.parametrize("closer", ["5o 5o 5c 5c 5e 5e 5b", "5o 5o 5c 5c 5e 1o 1o"])
def test_a_set_of_seven_is_an_ordinary_close(closer):
    result = showdown(closer, rules=TWO)
    assert (result.chinchon, points(result)) == (False, (-10,))


def test_twins_may_lie_in_two_runs():
    assert showdown("4c 4c 5c 5c 6c 6c 2b", rules=TWO).hands[0].melds == (("4c", "5c", "6c"),) * 2


def test_a_discard_gives_up_one_of_two_twins():
    state = position("5c 5c 7e 7b 2b 10o 12e 4b", COSTS_30, rules=TWO)
    assert apply(state, Move(Kind.DISCARD, 0, card="5c")).round.hands[0].count("5c") == 1


def test_a_view_lists_a_meld_and_a_closing_card_once():
    seen = view(position("4c 5c 6c 6c 11o 11e 11b 2b", COSTS_30, rules=TWO), 0)
    assert sorted(seen["melds"]) == [["11o", "11e", "11b"], ["4c", "5c", "6c"]]
    assert seen["close_with"] == ["6c"]


def test_nobody_can_tell_whether_the_card_taken_or_its_twin_was_discarded():
    def others_see(hand):
        state = position(hand, COSTS_30, stock="7o", rules=TWO).with_round(discards=("5c",))
        state = apply(state, Move(Kind.DRAW, 0, pile=Pile.DISCARD))
        state = apply(state, Move(Kind.DISCARD, 0, card="5c"))
        return view(state, 1), view(state, None)

    assert others_see("5c 7e 7b 2b 10o 12e 4b") == others_see("6c 7e 7b 2b 10o 12e 4b")


def test_a_result_does_not_tell_which_twin_came_first():
    def result(order):
        state = position("5c 5c 5o 2b 3b 4b 3b 12e", f"{' '.join(order)} 12o 12o 12c", rules=TWO)
        return view(close(state), None)["result"]

    first, *others = map(result, set(permutations(["5e", "5e", "1b", "1b"])))
    assert others == [first] * 5


@pytest.mark.parametrize(("seats", "cap"), [(2, 120), (4, 120), (5, 150), (8, 240)])
def test_the_cap_is_120_turns_or_30_for_each_player_dealt_in(seats, cap):
    assert to_the_cap(new_game(seats, rules=TWO)).round.turns_played == cap


def test_the_cap_counts_who_resigned_in_this_round_and_not_who_left_before_it():
    first = to_the_cap(apply(new_game(6, limit=150), Move(Kind.RESIGN, 5)))
    second = to_the_cap(apply(first, Move(Kind.DEAL)))
    assert (first.round.turns_played, second.round.turns_played) == (180, 150)
