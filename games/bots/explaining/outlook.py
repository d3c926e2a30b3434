"""What a player can see of seven cards: their melds, their points, and the cards that they need.

Every card of the deck is tried with the engine's own rules, so no list here is an estimate.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from games.bots.explaining.whereabouts import Whereabouts
from games.engine.cards import SUITS, Card, Cards, CardSet, Deck, together
from games.engine.closing import Close, best_close, closing_cards
from games.engine.layouts import all_layouts, best_layout
from games.engine.rules import HAND_SIZE

MOST_LACKING_FROM_A_LONG_RUN = 2


class Needed(NamedTuple):
    unseen: Cards
    gone: Cards
    """Discarded, or taken from the pile by a rival."""
    copies: int
    """Of the unseen."""


def most_in_melds(cards: CardSet, deck: Deck) -> int:
    """Of the seven that are kept."""
    sizes = [(cards ^ layout.left).bit_count() for layout in all_layouts(cards, deck)]
    return max(size for size in sizes if size <= HAND_SIZE)


class Outlook:
    def __init__(self, seven: CardSet, deck: Deck, whereabouts: Whereabouts) -> None:
        self.seven, self._deck, self._whereabouts = seven, deck, whereabouts
        self.layout = best_layout(seven, deck)
        self.fullest = min(all_layouts(seven, deck), key=lambda layout: layout.left.bit_count())
        self.melded = HAND_SIZE - self.fullest.left.bit_count()
        self.jokers = deck.unpack(seven & deck.joker)
        self.is_ready = best_close(seven, deck) is not None

    @cached_property
    def to_meld(self) -> Needed:
        """The draws that put more cards into melds."""
        eights, deck = self._eights, self._deck
        return self._needed(
            card for card in eights if most_in_melds(eights[card], deck) > self.melded
        )

    @cached_property
    def to_close(self) -> Needed:
        return self._needed(self._closes)

    def to_close_with_seven(self, better_than: int) -> Cards:
        closes = self._closes.items()
        return self._needed(
            card
            for card, close in closes
            if not close.layout.left and (close.chinchon or close.points < better_than)
        ).unseen

    @cached_property
    def to_a_run_of_seven(self) -> Cards:
        closes = self._closes.items()
        return self._needed(card for card, close in closes if close.is_run_of_seven).unseen

    @cached_property
    def to_a_chinchon(self) -> Cards:
        """All that the nearest lacks, if that is little and can still come."""
        ranks, held = self._deck.rules.ranks, self._deck.unpack(self.seven)
        lacking = (
            tuple(
                card for rank in ranks[first:][:HAND_SIZE] if (card := f"{rank}{suit}") not in held
            )
            for suit in SUITS
            for first in range(len(ranks) - HAND_SIZE + 1)
        )
        near = [
            cards
            for cards in lacking
            if len(cards) <= MOST_LACKING_FROM_A_LONG_RUN
            and all(map(self._whereabouts.unseen_copies, cards))
        ]
        return min(near, key=len, default=())

    @cached_property
    def _eights(self) -> dict[Card, CardSet]:
        deck = self._deck
        others = Counter(deck.cards) - Counter(deck.unpack(self.seven))
        return {card: together(self.seven, deck.pack([card])) for card in others}

    @cached_property
    def _closes(self) -> dict[Card, Close]:
        """For each draw with which the hand may close, its best close."""
        found = {card: closing_cards(eight, self._deck) for card, eight in self._eights.items()}
        return {card: next(iter(closes.values())) for card, closes in found.items() if closes}

    def _needed(self, cards: Iterable[Card]) -> Needed:
        copies = {card: self._whereabouts.unseen_copies(card) for card in cards}
        unseen = tuple(card for card in copies if copies[card])
        return Needed(
            unseen, tuple(card for card in copies if not copies[card]), sum(copies.values())
        )
