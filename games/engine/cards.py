"""Cards by name, and sets of cards as bits for the searches that must be fast."""

from collections.abc import Iterable
from functools import cache

from games.engine.rules import Rules

Card = str
"""Rank then suit: `7c`, `12e`."""

Cards = tuple[Card, ...]

CardSet = int
"""One bit for each card, in deck order. A card's neighbour in a run is the next bit."""

SUITS = "oceb"
JOKER: Card = "1o"

# Wider than any suit, so that a shift never carries a run into the next one.
SUIT_WIDTH = 16
ONE_SUIT: CardSet = (1 << SUIT_WIDTH) - 1
ONE_RANK: CardSet = sum(1 << SUIT_WIDTH * suit for suit in range(len(SUITS)))


def by_rank(card: Card) -> tuple[int, int]:
    """The sort key for showing cards: rank, then suit."""
    return int(card[:-1]), SUITS.index(card[-1])


def single_cards(cards: CardSet) -> list[CardSet]:
    """Each card of the set by itself, in deck order."""
    singles = []
    while cards:
        lowest = cards & -cards
        singles.append(lowest)
        cards ^= lowest
    return singles


class Deck:
    """The cards that some rules play with, and what they are worth."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._bits = {
            f"{rank}{suit}": 1 << (SUIT_WIDTH * suit_index + rank_index)
            for suit_index, suit in enumerate(SUITS)
            for rank_index, rank in enumerate(rules.ranks)
        }
        self._names = {bit: card for card, bit in self._bits.items()}
        self.cards: Cards = tuple(self._bits)
        self.joker: CardSet = self._bits[JOKER] if rules.joker else 0
        self._suit_points = [0]
        for points in rules.rank_points:
            self._suit_points += [total + points for total in self._suit_points]
        self._joker_extra = rules.joker_points - rules.rank_points[0]

    def __contains__(self, card: object) -> bool:
        return card in self._bits

    def pack(self, cards: Iterable[Card]) -> CardSet:
        return sum(map(self._bits.__getitem__, cards))

    def unpack(self, cards: CardSet) -> Cards:
        return tuple(self._names[bit] for bit in single_cards(cards))

    def points(self, cards: CardSet) -> int:
        """What the cards cost when they are left in hand."""
        points = self._suit_points
        return (
            points[cards & ONE_SUIT]
            + points[cards >> SUIT_WIDTH & ONE_SUIT]
            + points[cards >> 2 * SUIT_WIDTH & ONE_SUIT]
            + points[cards >> 3 * SUIT_WIDTH]
            + (cards & self.joker) * self._joker_extra
        )


@cache
def deck_for(rules: Rules) -> Deck:
    return Deck(rules)
