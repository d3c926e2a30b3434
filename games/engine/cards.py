"""Cards by name, and sets of cards as bits for the searches that must be fast."""

from collections.abc import Iterable
from functools import cache

from games.engine.rules import Rules

Card = str
"""Rank then suit: `7c`, `12e`."""

Cards = tuple[Card, ...]

CardSet = int
"""One bit for each card, in deck order. A card's neighbour in a run is the next bit.

With two decks, a card whose bit is taken gets the bit `TWIN_SHIFT` higher. Which of two twins has
which bit means nothing, and no bit leaves the engine and the bots.
"""

SUITS = "oceb"
JOKER: Card = "1o"
PRINTED_JOKERS: Cards = ("1j", "2j")

# Wider than any suit, so that a shift never carries a run into the next one.
SUIT_WIDTH = 16
ONE_SUIT: CardSet = (1 << SUIT_WIDTH) - 1
ONE_RANK: CardSet = sum(1 << SUIT_WIDTH * suit for suit in range(len(SUITS)))
FOUR_SUITS: CardSet = ONE_SUIT * ONE_RANK
# The printed jokers lie where a fifth suit would.
TWIN_SHIFT = SUIT_WIDTH * (len(SUITS) + 1)
ONE_DECK: CardSet = (1 << TWIN_SHIFT) - 1


def by_rank(card: Card) -> tuple[int, int]:
    """The sort key for showing cards: rank, then suit. The printed jokers come last."""
    if card in PRINTED_JOKERS:
        return SUIT_WIDTH, PRINTED_JOKERS.index(card)
    return int(card[:-1]), SUITS.index(card[-1])


def single_cards(cards: CardSet) -> list[CardSet]:
    """Each card of the set by itself, the lowest bit first."""
    singles = []
    while cards:
        lowest = cards & -cards
        singles.append(lowest)
        cards ^= lowest
    return singles


def faces(cards: CardSet) -> CardSet:
    """Which cards there are, with twins as one."""
    return (cards | cards >> TWIN_SHIFT) & ONE_DECK


def doubled(cards: CardSet) -> CardSet:
    """The faces of which there are two."""
    return cards & cards >> TWIN_SHIFT


def with_twins(cards: CardSet) -> CardSet:
    """Both bits of each of these faces."""
    cards &= ONE_DECK
    return cards | cards << TWIN_SHIFT


def in_deck_order(cards: CardSet) -> list[CardSet]:
    """Each card's face. That of two twins comes twice."""
    singles = single_cards(cards)
    return singles if cards <= ONE_DECK else sorted(map(faces, singles))


def together(one: CardSet, other: CardSet) -> CardSet:
    """Adds up sets that were packed apart, and so may use the same bit for twins."""
    if not one & other:
        return one | other
    twice = doubled(one) | doubled(other) | faces(one) & faces(other)
    return faces(one | other) | twice << TWIN_SHIFT


def ranks_of(cards: CardSet) -> CardSet:
    """A bit for each rank among the cards. The printed jokers have none."""
    cards = faces(cards) & FOUR_SUITS
    cards |= cards >> 2 * SUIT_WIDTH
    return (cards | cards >> SUIT_WIDTH) & ONE_SUIT


class Deck:
    """The cards that some rules play with, and what they are worth."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._bits = {
            f"{rank}{suit}": 1 << (SUIT_WIDTH * suit_index + rank_index)
            for suit_index, suit in enumerate(SUITS)
            for rank_index, rank in enumerate(rules.ranks)
        }
        printed = PRINTED_JOKERS[: rules.printed_jokers]
        self._bits |= {card: FOUR_SUITS + 1 << index for index, card in enumerate(printed)}
        self._names = {bit: card for card, bit in self._bits.items()}
        self.cards: Cards = tuple(self._bits) * rules.decks
        self.has_twins = rules.decks > 1
        self.jokers: Cards = ((JOKER,) * rules.joker + printed) * rules.decks
        self.joker: CardSet = self.pack(self.jokers)
        """The bits of all the jokers."""
        self.largest_set = len(SUITS) * rules.decks
        self._suit_points = _points_in_a_suit(rules.rank_points)
        self._joker_extra = rules.joker_points - rules.rank_points[0]

    def __contains__(self, card: object) -> bool:
        return card in self._bits

    def pack(self, cards: Iterable[Card]) -> CardSet:
        if not self.has_twins:
            return sum(map(self._bits.__getitem__, cards))
        packed = 0
        for bit in map(self._bits.__getitem__, cards):
            packed |= bit << TWIN_SHIFT if packed & bit else bit
        return packed

    def unpack(self, cards: CardSet) -> Cards:
        names = self._names
        return tuple([names[bit] for bit in in_deck_order(cards)])

    def points(self, cards: CardSet) -> int:
        """What the cards cost when they are left in hand."""
        if cards > FOUR_SUITS:
            printed = (cards & ONE_DECK ^ cards & FOUR_SUITS).bit_count() * self.rules.joker_points
            twins = self.points(cards >> TWIN_SHIFT) if cards > ONE_DECK else 0
            return self.points(cards & FOUR_SUITS) + printed + twins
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


# Thousands of sets of rules share these few tables, which are most of a deck's memory.
@cache
def _points_in_a_suit(rank_points: tuple[int, ...]) -> tuple[int, ...]:
    """What each group of one suit's cards costs, by its bits."""
    totals = [0]
    for points in rank_points:
        totals += [total + points for total in totals]
    return tuple(totals)
