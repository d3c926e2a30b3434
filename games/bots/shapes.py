"""Which cards make melds with which: tables made once for each deck."""

from functools import cache
from itertools import combinations

from games.engine.cards import ONE_RANK, ONE_SUIT, SUIT_WIDTH, SUITS, CardSet, Deck, single_cards
from games.engine.melds import melds_in
from games.engine.rules import HAND_SIZE


class Shapes:
    def __init__(self, deck: Deck) -> None:
        self.cards: CardSet = deck.pack(deck.cards)
        self.points = {card: deck.points(card) for card in single_cards(self.cards)}
        self._worth_at_most: dict[int, CardSet] = {}
        self.closers = self.worth_at_most(deck.rules.close_at_most)
        """The cards that may be left over at a close."""
        self.melds = _all_melds(self.cards, deck)
        self.outs: dict[CardSet, CardSet] = {}
        """For a group that is one card short of a meld, the cards that complete it."""
        self.pairs: dict[CardSet, list[tuple[CardSet, CardSet]]] = {}
        """For a group that is two cards short of a meld, the pairs that complete it."""
        for meld in sorted(self.melds):
            for card in single_cards(meld):
                self.outs[meld ^ card] = self.outs.get(meld ^ card, 0) | card
            for first, second in combinations(single_cards(meld), 2):
                self.pairs.setdefault(meld ^ first ^ second, []).append((first, second))
        self.runs_of_seven = [
            meld for meld in sorted(self.melds) if meld // (meld & -meld) == 2**HAND_SIZE - 1
        ]

    def worth_at_most(self, points: int) -> CardSet:
        if points not in self._worth_at_most:
            cards = [card for card, worth in self.points.items() if worth <= points]
            self._worth_at_most[points] = sum(cards)
        return self._worth_at_most[points]


@cache
def shapes_for(deck: Deck) -> Shapes:
    return Shapes(deck)


def same_rank(cards: CardSet) -> CardSet:
    cards |= cards >> 2 * SUIT_WIDTH
    return ((cards | cards >> SUIT_WIDTH) & ONE_SUIT) * ONE_RANK


def same_suit(card: CardSet) -> CardSet:
    return ONE_SUIT << (card.bit_length() - 1) // SUIT_WIDTH * SUIT_WIDTH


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
        if shapes.outs.get(first | second, 0) & live:
            found |= first | second
    return found
