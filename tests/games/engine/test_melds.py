from itertools import combinations

import pytest

from games.engine.melds import arranged, is_meld, melds_in
from tests.positions import DECK, cards


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ("7o 7c 7e", True),
        ("7o 7c 7e 7b", True),
        ("7o 7c 1o", True),
        ("7o 7c 7e 7b 1o", False),
        ("1o 1c 1e 1b", True),
        ("6c 7c 10c", True),
        ("11c 12c 1c", False),
        ("11o 12o 1c", False),
        ("12c 1e 1o", False),
        ("4c 6c 1o", True),
        ("4c 7c 1o", False),
        ("4c 5c 6e", False),
        ("4c 5c", False),
        ("1c 2c 3c 4c 5c 6c 7c 10c 11c 12c", True),
        ("1c 2c 3c 4c 5c 6c 7c 10c 11c 12c 1o", False),
    ],
)
def test_what_is_a_meld(group, expected):
    assert is_meld(DECK.pack(cards(group)), DECK) is expected


def test_there_are_695_melds_of_three_to_seven_cards():
    suits = [[card for card in DECK.cards if card[-1] == suit] for suit in "oceb"]
    hands = [{"1o", *group} for suit in suits for group in combinations(suit, 7)]
    hands += [{"1o", *rank} for rank in zip(*suits, strict=True)]
    melds = {meld for hand in hands for meld in melds_in(DECK.pack(hand), DECK)}
    assert sum(meld.bit_count() <= 7 for meld in melds) == 695


@pytest.mark.parametrize(
    "meld",
    ["4c 1o 6c", "4c 5c 1o", "1o 11c 12c", "1o 2o 3o", "7c 7e 1o", "1c 2c 1o", "6c 7c 1o 11c"],
)
def test_the_joker_lies_where_it_stands_in(meld):
    assert arranged(DECK.pack(cards(meld)), DECK) == cards(meld)
