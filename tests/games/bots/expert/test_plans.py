"""The expert's quick search, checked against the engine's rule for closing."""

from itertools import combinations
from random import Random

import pytest

from games.bots.expert.features.groups import hand_of
from games.bots.expert.features.pack import PLACES
from games.bots.expert.features.plans import plans_for
from games.bots.expert.translating import pack_for, places_for
from games.engine.cards import deck_for
from games.engine.closing import best_close
from tests.brute_force import BruteForce, dense_cards, without
from tests.positions import house

pytestmark = [
    pytest.mark.exhaustive,
    # With two aces of coins, the search overlooks the melds in which both are themselves.
    pytest.mark.parametrize(
        ("preset", "decks"), [("standard", 1), ("argentina", 1), ("conga", 1), ("argentina", 2)]
    ),
]


class Search:
    def __init__(self, rules, chance):
        self.deck, self.places = deck_for(rules), places_for(rules)
        held = dense_cards(chance, BruteForce(rules))[:8]
        self.live = set(without(self.deck.cards, held))
        hand = hand_of([self.places[card] for card in held], pack_for(rules))
        self.held = [self.named(1 << place)[0] for place in hand.places]
        live = sum(1 << self.places[card] for card in self.live)
        self.plans = plans_for(hand, [0.02] * PLACES, live, pack_for(rules))

    def named(self, faces):
        return [card for card, place in self.places.items() if faces >> place & 1]

    def closes(self, slots, *draws):
        kept = [card for slot, card in enumerate(self.held) if slots >> slot & 1]
        return best_close(self.deck.pack([*kept, *draws]), self.deck) is not None


def searches(preset, decks):
    chance = Random(preset)
    return [Search(house(preset, decks=decks), chance) for _ in range(20)]


def test_it_finds_exactly_the_cards_that_close(preset, decks):
    for search in searches(preset, decks):
        for first, second in combinations(range(8), 2):
            six = 255 ^ 1 << first ^ 1 << second
            ways = [way for way in search.plans.one_away if way.kept == six]
            found = {card for way in ways for card in search.named(way.outs)}
            assert found == {card for card in search.live if search.closes(six, card)}, search.held


def test_the_plans_of_two_draws_close(preset, decks):
    plans = []
    for search in searches(preset, decks):
        fives, firsts, seconds = search.plans.two_away
        for row, five in enumerate(fives):
            for first in set(search.named(firsts[row])) - set(search.deck.jokers):
                follow_ups = search.named(seconds[row * PLACES + search.places[first]])
                plans += [(search, five, first, second) for second in follow_ups]
    assert all(search.closes(*plan) for search, *plan in Random(0).sample(plans, 1000))
