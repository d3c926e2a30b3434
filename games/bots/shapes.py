"""Which cards make melds with which: worked out once for each deck.

The cards that would complete a group are given as faces, so twins count as one.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations

from games.engine.cards import (
    FOUR_SUITS,
    ONE_RANK,
    ONE_SUIT,
    SUIT_WIDTH,
    SUITS,
    CardSet,
    Deck,
    doubled,
    faces,
    ranks_of,
    single_cards,
    together,
    with_twins,
)
from games.engine.melds import is_meld, melds_in
from games.engine.rules import HAND_SIZE

Pairs = list[tuple[CardSet, CardSet]]

GROUPS_REMEMBERED = 20_000


class Shapes:
    """For one deck with one joker at most, whose melds are few enough to list."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.cards: CardSet = deck.pack(deck.cards)
        self.points = {card: deck.points(card) for card in single_cards(self.cards)}
        self._worth_at_most: dict[int, CardSet] = {}
        self.closers = self.worth_at_most(deck.rules.close_at_most)
        """The cards that may be left over at a close."""
        self.runs_of_seven = [
            2**HAND_SIZE - 1 << SUIT_WIDTH * suit + first
            for suit in range(len(SUITS))
            for first in range(len(deck.rules.ranks) - HAND_SIZE + 1)
        ]
        self._prepare()

    def _prepare(self) -> None:
        self.melds = _all_melds(self.cards, self.deck)
        self.outs: dict[CardSet, CardSet] = {}
        self.pairs: dict[CardSet, Pairs] = {}
        for meld in sorted(self.melds):
            for card in single_cards(meld):
                self.outs[meld ^ card] = self.outs.get(meld ^ card, 0) | card
            for first, second in combinations(single_cards(meld), 2):
                self.pairs.setdefault(meld ^ first ^ second, []).append((first, second))

    def outs_for(self, group: CardSet) -> CardSet:
        """The cards with one of which the group is a meld."""
        return self.outs.get(group, 0)

    def pairs_for(self, group: CardSet) -> Pairs:
        """The pairs of cards with which the group is a meld."""
        return self.pairs.get(group, [])

    def promising(self, groups: Iterable[CardSet]) -> list[CardSet]:
        """Those that may be melds, or one or two cards short of one, in rising order."""
        melds, outs, pairs = self.melds, self.outs, self.pairs
        return sorted([each for each in groups if each in pairs or each in outs or each in melds])

    def is_meld(self, group: CardSet) -> bool:
        return group in self.melds

    def worth_at_most(self, points: int) -> CardSet:
        if points not in self._worth_at_most:
            cards = [card for card, worth in self.points.items() if worth <= points]
            self._worth_at_most[points] = sum(cards)
        return self._worth_at_most[points]


class ManyShapes(Shapes):
    """With twins or several jokers there are too many melds, so groups are tried as they come."""

    def _prepare(self) -> None:
        self._outs = lru_cache(GROUPS_REMEMBERED)(self._find_outs)
        self._pairs = lru_cache(GROUPS_REMEMBERED)(self._find_pairs)
        self._is_meld = lru_cache(GROUPS_REMEMBERED)(self._try_meld)
        jokers = self.deck.jokers
        self._first_jokers = [self.deck.pack(jokers[:count]) for count in range(len(jokers) + 1)]

    def outs_for(self, group: CardSet) -> CardSet:
        return self._outs(group)

    def pairs_for(self, group: CardSet) -> Pairs:
        return self._pairs(group)

    def promising(self, groups: Iterable[CardSet]) -> list[CardSet]:
        return sorted([group for group in groups if group and self._kin(group)])

    def is_meld(self, group: CardSet) -> bool:
        return self._is_meld(group)

    def _try_meld(self, group: CardSet) -> bool:
        return group.bit_count() <= HAND_SIZE and is_meld(group, self.deck)

    def _find_outs(self, group: CardSet) -> CardSet:
        kin, plain = self._kin(group), self._plain(group)
        if plain != group:
            # The jokers that are still outside the two groups may have other names.
            outs = self._outs(plain)
            return kin & (outs | self.deck.joker if outs & self.deck.joker else outs)
        return sum([card for card in single_cards(kin) if self._is_meld(together(group, card))])

    def _find_pairs(self, group: CardSet) -> Pairs:
        return [
            (first, second)
            for first in single_cards(self._kin(group))
            for second in single_cards(self._outs(together(group, first)))
            if first < second
        ]

    def _plain(self, group: CardSet) -> CardSet:
        """One form for all groups that differ only in which twin or which joker they hold."""
        naturals = group & ~self.deck.joker
        jokers = self._first_jokers[(group ^ naturals).bit_count()]
        return faces(naturals) | with_twins(doubled(naturals)) | jokers

    def _kin(self, group: CardSet) -> CardSet:
        """The cards outside the group that could share a meld with it."""
        naturals = faces(group & ~self.deck.joker)
        kin = 0 if naturals else FOUR_SUITS
        if ranks_of(naturals).bit_count() == 1:
            kin |= same_rank(naturals)
        if naturals and not naturals & ~same_suit(naturals):
            kin |= same_suit(naturals)
        return kin and (kin | faces(self.deck.joker)) & faces(self.cards & ~group)


@cache
def shapes_for(deck: Deck) -> Shapes:
    return ManyShapes(deck) if deck.has_twins or len(deck.jokers) > 1 else Shapes(deck)


def same_rank(cards: CardSet) -> CardSet:
    return ranks_of(cards) * ONE_RANK


def same_suit(card: CardSet) -> CardSet:
    return ONE_SUIT << (faces(card).bit_length() - 1) // SUIT_WIDTH * SUIT_WIDTH


def in_suit_at(distance: int, cards: CardSet) -> CardSet:
    """The places that lie so far from one of the cards. Not every place holds a card."""
    return cards << distance | cards >> distance


def _all_melds(cards: CardSet, deck: Deck) -> frozenset[CardSet]:
    suits = [cards & ONE_SUIT << SUIT_WIDTH * suit for suit in range(len(SUITS))]
    stretches = [
        sum(single_cards(suit)[start : start + HAND_SIZE])
        for suit in suits
        for start in range(len(deck.rules.ranks) - HAND_SIZE + 1)
    ]
    ranks = [same_rank(card) for card in single_cards(suits[0])]
    return frozenset(
        meld
        for group in stretches + ranks
        for meld in melds_in(group | deck.joker, deck)
        if meld.bit_count() <= HAND_SIZE
    )


def paired(cards: CardSet, live: CardSet, shapes: Shapes) -> CardSet:
    """Those of the cards that, with another of them, lack only a live card to be a meld."""
    found = 0
    for first, second in combinations(single_cards(cards), 2):
        if shapes.outs_for(first | second) & faces(live):
            found |= first | second
    return found
