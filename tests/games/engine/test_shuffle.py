from collections import Counter

from games.engine.dealing import start
from games.engine.rules import STANDARD
from games.engine.shuffle import Chance, below, commitment
from games.engine.state import Setup
from tests.positions import DECK, cards


def test_the_known_deal():
    dealt = start(Setup(STANDARD, 100, Chance(bytes(32), ("", "c0ffee")))).round
    assert dealt.hands == (cards("11o 11e 5c 3b 4o 2e 4c"), cards("7o 7b 6c 6o 3c 4e 12e"))
    assert (dealt.discards, len(dealt.stock)) == (("5e",), 25)


def test_the_commitment_is_the_sha256_of_the_secret():
    assert (
        commitment(bytes(32)) == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    )


def test_words_that_would_bias_the_result_are_passed_over():
    assert below(40, iter([2**32 - 16, 2**32 - 17])) == 39


def test_every_seat_can_draw_the_first_lead():
    assert {Chance(bytes([n] * 32), ("",) * 4).first_lead() for n in range(40)} == {0, 1, 2, 3}


def test_every_card_is_equally_likely_in_every_place():
    shuffles = 4000
    counts = Counter(
        pair
        for seed in range(shuffles)
        for pair in enumerate(Chance(seed.to_bytes(32), ("", "")).shuffled(DECK.cards, "deal:1"))
    )
    expected = shuffles / 40
    chi_squared = (
        sum((counts[place, card] - expected) ** 2 for place in range(40) for card in DECK.cards)
        / expected
    )
    # An even shuffle gives 1,560 on average, with a deviation of 57.
    assert 1560 - 4 * 57 < chi_squared < 1560 + 4 * 57
