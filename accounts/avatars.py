"""The avatars: circles cut from our cards. No name looks like a card, which would seem a leak."""

import secrets
from typing import NamedTuple


class Cutting(NamedTuple):
    symbol: str
    window: str
    """The square of the card's picture that shows."""


_FIGURES = {
    "ace": (1, "30 80 140 140"),
    "jack": (10, "60 22 84 84"),
    "knight": (11, "52 26 76 76"),
    "king": (12, "58 16 88 88"),
}
_SUITS = {"coins": "o", "cups": "c", "swords": "e", "clubs": "b"}

AVATARS = {
    f"{figure}-{suit}": Cutting(f"card-{rank}{letter}", window)
    for figure, (rank, window) in _FIGURES.items()
    for suit, letter in _SUITS.items()
} | {"joker": Cutting("card-joker", "42 96 116 116")}


def any_avatar() -> str:
    return secrets.choice(list(AVATARS))
