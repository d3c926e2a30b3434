"""The avatars: circles cut from the deck. No name looks like a card, which would seem a leak."""

import secrets
from collections.abc import Container
from typing import NamedTuple


class Cutting(NamedTuple):
    symbol: str
    window: str
    """The square of the symbol's picture that shows."""


_THINGS = ("mate", "fan", "cat", "sailboat", "guitar", "coffee", "orange", "sunflower")
_WOMEN = ("dancer", "grandmother", "curls", "sun-hat", "braids", "queen", "topknot", "beret")

_FIGURES = {
    "jack": (10, "60 22 84 84"),
    "knight": (11, "52 26 76 76"),
    "king": (12, "58 16 88 88"),
    "ace": (1, "30 80 140 140"),
}
_SUITS = {"coins": "o", "cups": "c", "swords": "e", "clubs": "b"}

# In the order of the picker.
AVATARS = {
    **{name: Cutting(f"avatar-{name}", "50 105 100 100") for name in (*_THINGS, *_WOMEN)},
    **{
        f"{figure}-{suit}": Cutting(f"card-{rank}{letter}", window)
        for figure, (rank, window) in _FIGURES.items()
        for suit, letter in _SUITS.items()
    },
    "joker": Cutting("card-joker", "42 96 116 116"),
}


def any_avatar(besides: Container[str] = ()) -> str:
    """A thing, because a face would be a guess at who the new player is."""
    return secrets.choice([each for each in _THINGS if each not in besides] or _THINGS)
