"""Reading hands as people type them."""

import re
import unicodedata
from collections import Counter

from games.engine.cards import Card, Cards, Deck, deck_for
from games.engine.rules import HAND_SIZE, SEAT_COUNTS

_SEPARATORS = re.compile(r"""[\s,;"']+""")
_SPACE_BEFORE_SUIT = re.compile(r"(?<=\d)\s+(?=[ocebj]\b)")


class UnreadableLine(Exception):
    pass


class WrongNumberOfHands(UnreadableLine):
    def __init__(self, found: int) -> None:
        self.found = found


class UnknownCard(UnreadableLine):
    def __init__(self, hand: int, word: str) -> None:
        self.hand, self.word = hand, word


class DoubledCard(UnreadableLine):
    def __init__(self, hand: int, card: Card) -> None:
        self.hand, self.card = hand, card


class TripledCard(DoubledCard):
    pass


class WrongNumberOfCards(UnreadableLine):
    def __init__(self, hand: int, found: int) -> None:
        self.hand, self.found = hand, found


def plain(line: str) -> str:
    """The line in lower case, without byte-order marks or other invisible characters."""
    line = unicodedata.normalize("NFKC", line).lower()
    return "".join(letter for letter in line if unicodedata.category(letter) != "Cf").strip()


def read_hands(line: str, deck: Deck) -> list[Cards]:
    """Hands separated by `|`. An error counts the hands from 1."""
    parts = _SPACE_BEFORE_SUIT.sub("", plain(line)).strip("| ").split("|")
    hands = [tuple(word for word in _SEPARATORS.split(part) if word) for part in parts]
    if len(hands) not in SEAT_COUNTS:
        raise WrongNumberOfHands(len(hands))
    deck = deck_for(deck.rules.for_seats(len(hands)))
    seen = Counter[Card]()
    for number, hand in enumerate(hands, start=1):
        for card in hand:
            if card not in deck:
                raise UnknownCard(number, card)
            seen[card] += 1
            if seen[card] > deck.rules.decks:
                raise (TripledCard if deck.has_twins else DoubledCard)(number, card)
        if len(hand) != HAND_SIZE:
            raise WrongNumberOfCards(number, len(hand))
    return hands
