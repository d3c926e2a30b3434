"""More than one joker: the printed ones, or the aces of coins of two decks."""

import pytest

from games.engine.cards import deck_for
from games.engine.melds import arranged, is_meld
from games.engine.refusals import MayNotClose
from tests.positions import cards, close, house, points, position, showdown, view

PRINTED = house(deck=48, joker="two")
FOUR_PRINTED = house(deck=48, joker="two", decks=2)
TWO_ACES = house(decks=2)
COSTS_30 = "1e 3e 5e 2o 4o 5b 10b"


def melds(text, rules):
    return is_meld(deck_for(rules).pack(cards(text)), deck_for(rules))


def test_the_printed_jokers_follow_the_king_of_clubs_and_cost_25_each():
    deck = deck_for(PRINTED)
    assert (len(deck.cards), deck.cards[-3:]) == (50, ("12b", "1j", "2j"))
    assert [deck.points(deck.pack(cards(each))) for each in ("1j", "2j", "1j 2j")] == [25, 25, 50]


@pytest.mark.parametrize("joker", ["two", "no"])
def test_the_ace_of_coins_is_an_ordinary_ace_unless_it_is_the_joker(joker):
    deck = deck_for(house(joker=joker))
    assert (deck.points(deck.pack(["1o"])), melds("4c 5c 1o", deck.rules)) == (1, False)
    assert ("1j" in deck) is (joker == "two")


def test_a_printed_joker_always_stands_for_another_card():
    result = showdown("1j 2o 3o 4o 5o 6o 7o", rules=PRINTED)
    assert (result.chinchon, points(result)) == (False, (-35,))


@pytest.mark.parametrize(
    ("group", "rules", "expected"),
    [
        ("1j 2j 5c", PRINTED, False),
        ("1j 2j 1c", PRINTED, False),
        ("1j 2j 5c 8c", PRINTED, True),
        ("1j 2j 5c 9c", PRINTED, False),
        ("1j 2j 5c 5e", PRINTED, True),
        ("1j 1j 2j 2j", FOUR_PRINTED, False),
        ("1j 1j 2j 2j 5c", FOUR_PRINTED, False),
        ("1j 1j 2j 2j 5c 10c", FOUR_PRINTED, True),
        ("1o 1o 5c", TWO_ACES, False),
        ("1o 1o 1c", TWO_ACES, True),
        ("1o 1o 3o", TWO_ACES, True),
        ("1o 1o 4o", TWO_ACES, False),
    ],
)
def test_every_meld_holds_two_cards_that_stand_for_themselves(group, rules, expected):
    assert melds(group, rules) is expected


def test_jokers_make_no_set_of_five_with_one_deck():
    assert not melds("5o 5c 5e 1j 2j", PRINTED)


def test_a_run_is_never_longer_than_its_suit():
    ten = "1c 2c 3c 4c 5c 6c 7c 8c 9c 10c"
    assert (melds(f"{ten} 1j 2j", PRINTED), melds(f"{ten} 11c 1j 2j", PRINTED)) == (True, False)


@pytest.mark.parametrize(
    ("closer", "rules"),
    [
        ("2c 3c 1j 5c 2j 7c 8c", house("argentina")),
        ("2c 1j 1j 5c 2j 2j 8c", FOUR_PRINTED),
        ("2c 3c 1o 5c 1o 7c 10c", TWO_ACES),
    ],
)
def test_a_run_of_seven_in_which_two_or_more_jokers_stand_in_scores_minus_25(closer, rules):
    assert points(showdown(closer, rules=rules)) == (-25,)


def test_a_run_is_read_with_as_few_standing_in_as_possible():
    assert points(showdown("1o 1o 2o 3o 4o 5o 6o", rules=TWO_ACES)) == (-35,)
    assert points(showdown("1o 1o 3o 4o 5o 6o 10o", rules=TWO_ACES)) == (-25,)


@pytest.mark.parametrize(
    ("meld", "rules"),
    [
        ("5c 1j 2j 8c", PRINTED),
        ("5c 6c 1j 2j", PRINTED),
        ("1j 10c 2j 12c", PRINTED),
        ("5o 5c 1j 2j", PRINTED),
        ("1o 1o 3o 4o", TWO_ACES),
    ],
)
def test_each_joker_lies_where_it_stands_in(meld, rules):
    assert arranged(deck_for(rules).pack(cards(meld)), deck_for(rules)) == cards(meld)


def test_a_house_rule_forbids_a_close_that_keeps_two_jokers():
    hand, rules = "4c 5c 1j 7o 7e 2j 2b 12e", house(joker="two", close_two_jokers="no")
    allowed = view(position(hand, COSTS_30, rules=house(joker="two")), 0)
    assert (allowed["close_with"], allowed["no_close"]) == (["12e"], None)

    state = position(hand, COSTS_30, rules=rules)
    assert (view(state, 0)["close_with"], view(state, 0)["no_close"]) == ([], "jokers")
    with pytest.raises(MayNotClose):
        close(state)


def test_the_second_joker_may_be_the_closing_card():
    rules = house(joker="two", close_two_jokers="no")
    seen = view(position("4c 5c 1j 11o 11e 11b 2b 2j", COSTS_30, rules=rules), 0)
    assert (seen["close_with"], seen["no_close"]) == (["1j", "2j"], None)


def test_the_result_shows_each_meld_with_the_cards_that_joined_it():
    state = position("4c 1j 6c 11o 11e 11b 2b 12e", "5c 2j 9c 2o 4o 6e 7b", rules=PRINTED)
    run, jacks = view(close(state), None)["result"]["players"][0]["grown"]
    assert [each["card"] for each in run] == ["4c", "5c", "6c", "1j", "2j", "9c"]
    assert [each["seat"] for each in run] == [0, 1, 0, 0, 1, 1]
    assert jacks == [{"card": card, "seat": 0} for card in ("11o", "11e", "11b")]
