"""The expert's quick search, checked against the engine's rule for closing."""

from random import Random

import pytest

from games.bots.odds import Odds
from games.bots.plans import Plans
from games.bots.shapes import shapes_for
from games.engine.cards import single_cards
from games.engine.closing import best_close
from tests.positions import DECK, cards

SHAPES = shapes_for(DECK)
HANDS = [
    "4c 5c 6c 11o 11e 2b 7e 12b",
    "4c 5c 6c 7c 11o 11e 11b 6b",
    "1o 5c 6c 11o 11e 3b 7e 7o",
    "2c 3c 5c 6c 10c 2e 2b 12o",
]


def plans_for(text):
    hand = DECK.pack(cards(text))
    live = single_cards(SHAPES.cards & ~hand)
    return hand, live, Plans(hand, Odds(dict.fromkeys(live, 1 / len(live))), SHAPES)


def test_the_tables_hold_every_meld():
    assert len(SHAPES.melds) == 695
    assert len(SHAPES.runs_of_seven) == 16


@pytest.mark.parametrize("text", HANDS)
def test_it_finds_exactly_the_cards_that_close(text):
    hand, live, plans = plans_for(text)
    for first in single_cards(hand):
        for second in single_cards(hand & first - 1):
            six = hand ^ first ^ second
            closing = sum(card for card in live if best_close(six | card, DECK))
            assert plans.one_away.get(six, 0) == closing


@pytest.mark.parametrize("text", HANDS)
def test_every_plan_of_two_draws_closes(text):
    _, _, plans = plans_for(text)
    ways = [
        five | first | second
        for five, follow_ups in plans.two_away.items()
        for first, seconds in follow_ups.items()
        for second in single_cards(seconds)
    ]
    assert ways
    for seven in Random(0).choices(ways, k=200):
        assert seven.bit_count() == 7
        assert best_close(seven, DECK)
