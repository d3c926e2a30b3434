"""Cards as places from 0 to 63, and the rules as plain numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.cards import ONE_RANK, ONE_SUIT, SUIT_WIDTH

Place = int
"""A card's bit in the engine. The printed jokers take two places that the last suit leaves free."""

Faces = int
"""One bit for each place. Twins have the same bit."""

Copies = tuple[Faces, Faces]
"""The faces of which there is at least one card, and those of which there are two."""

Chances = Sequence[float]
"""By place."""

PLACES = 64
FIRST_PRINTED_JOKER: Place = 60


class Pack(NamedTuple):
    cards: Faces
    joker: Faces
    decks: int
    size: int
    ranks: int
    jokers: int
    points: Sequence[int]
    """By place."""
    worth_at_most: Sequence[Faces]
    """By points. No joker is among them."""
    close_at_most: int
    most_left: int
    """Cards outside the closer's melds."""
    most_jokers: int
    """In the closer's hand."""
    close_in_first_turn: int
    bonus_with_seven: int
    bonus_with_cards_left: int
    joker_run_points: int
    jokers_run_points: int
    fewest_to_lay_off: int


def lowest(bits: int) -> int:
    """The position of the lowest bit."""
    return (bits & -bits).bit_length() - 1


def chance_of(cards: Faces, chances: Chances) -> float:
    total = 0.0
    while cards:
        bit = cards & -cards
        total += chances[bit.bit_length() - 1]
        cards ^= bit
    return total


def same_rank(cards: Faces, pack: Pack) -> Faces:
    cards &= ~pack.joker
    cards |= cards >> 2 * SUIT_WIDTH
    return ((cards | cards >> SUIT_WIDTH) & ONE_SUIT) * ONE_RANK & pack.cards & ~pack.joker


def same_suit(place: Place, pack: Pack) -> Faces:
    return (1 << pack.ranks) - 1 << place // SUIT_WIDTH * SUIT_WIDTH


def in_suit_at(distance: int, cards: Faces, pack: Pack) -> Faces:
    cards &= ~pack.joker
    return (cards << distance | cards >> distance) & pack.cards & ~pack.joker


def with_copy(cards: Copies, card: Faces) -> Copies:
    once, twice = cards
    return once | card, twice | once & card


def without(cards: Copies, these: Faces) -> Copies:
    """Less one copy of each of these."""
    once, twice = cards
    return once & ~these | twice, twice & ~these


def flag(holds: object) -> float:
    return 1.0 if holds else 0.0
