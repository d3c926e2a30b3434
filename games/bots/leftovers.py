"""The cheap cards that a hand could leave outside its melds at a close."""

from itertools import combinations

from games.bots.shapes import Shapes
from games.engine.cards import CardSet, single_cards
from games.engine.melds import SMALLEST_MELD
from games.engine.rules import HAND_SIZE


class Leftovers:
    """Each method fills a close up to seven, if `kept` and `melding_draws` more are in melds."""

    def __init__(self, hand: CardSet, live: CardSet, shapes: Shapes) -> None:
        deck, rules = shapes.deck, shapes.deck.rules
        most = HAND_SIZE - SMALLEST_MELD if rules.close_with_several_left else 1
        cheap = single_cards(hand & shapes.closers)
        # Both are by the number of cards held.
        self._held: dict[int, list[CardSet]] = {}
        self._with_draw: dict[int, list[tuple[CardSet, CardSet]]] = {}
        for size in range(most + 1):
            for cards in map(sum, combinations(cheap, size)):
                room = rules.close_at_most - deck.points(cards)
                if room >= 0:
                    self._held.setdefault(size, []).append(cards)
                if room > 0 and size < most:
                    closers = live & shapes.worth_at_most(room)
                    self._with_draw.setdefault(size, []).append((cards, closers))

    def all_held(self, kept: CardSet, melding_draws: int) -> list[CardSet]:
        """The cards to keep, when every card left is in the hand already."""
        ways = self._held.get(HAND_SIZE - kept.bit_count() - melding_draws)
        return [kept | left for left in ways if not left & kept] if ways else []

    def one_drawn(self, kept: CardSet, melding_draws: int) -> list[tuple[CardSet, CardSet]]:
        """The cards to keep, and the draws that are cheap enough to be the last card left."""
        ways = self._with_draw.get(HAND_SIZE - 1 - kept.bit_count() - melding_draws)
        return [(kept | left, closers) for left, closers in ways if not left & kept] if ways else []
