"""Where the pips of the twos to nines go, after the traditional Spanish arrangements."""

from collections.abc import Sequence
from typing import NamedTuple

from .palette import COLOURS

OUTLINE = 1.5
MIDDLE_X, MIDDLE_Y = 100, 155


class Place(NamedTuple):
    """A pip's middle, measured from the middle of the card, its size and its turn in degrees."""

    x: float
    y: float
    scale: float
    turn: float = 0


def _grid(xs: Sequence[float], ys: Sequence[float], scale: float) -> list[Place]:
    return [Place(x, y, scale) for y in ys for x in xs]


def _facing_rows(xs: Sequence[float], y: float, scale: float) -> list[Place]:
    """A row that points up over one that points down, their handles towards the middle."""
    return [Place(x, -y, scale) for x in xs] + [Place(x, y, scale, 180) for x in xs]


PAIR = (-27, 27)
FOUR_ABREAST = (-42, -14, 14, 42)

COINS = {
    2: _grid([0], (-62, 62), 0.96),
    3: _grid([0], (-88, 0, 88), 0.8),
    4: _grid((-29, 29), (-55, 55), 0.54),
    5: [*_grid(PAIR, (-72, 72), 0.5), Place(0, 0, 0.8)],
    6: _grid(PAIR, (-78, 0, 78), 0.5),
    7: [*_grid(PAIR, (-98, 28, 98), 0.5), Place(0, -35, 0.5)],
    8: _grid(PAIR, (-102, -34, 34, 102), 0.5),
    9: [*_grid(PAIR, (-110, -52, 52, 110), 0.5), Place(0, 0, 0.5)],
}

CUPS = {
    2: _grid([0], (-66, 66), 1.12),
    3: [Place(0, -66, 0.9), *_grid((-32, 32), [42], 0.88)],
    4: _grid(PAIR, (-62, 62), 0.74),
    5: [*_grid(PAIR, (-88, 88), 0.72), Place(0, 0, 0.8)],
    6: _grid(PAIR, (-88, 0, 88), 0.72),
    7: [*_grid(PAIR, (-105, 33, 105), 0.64), Place(0, -36, 0.64)],
    8: _grid(PAIR, (-105, -35, 35, 105), 0.63),
    9: _grid((-37, 0, 37), (-76, 0, 76), 0.52),
}

# Swords and clubs lie alike. The twos and threes are drawn with the long pip.
STAVES = {
    2: [Place(-27, 0, 1), Place(27, 0, 1, 180)],
    3: [Place(0, 4, 0.94, -22), Place(0, 4, 0.94, 22), Place(0, 0, 1.06)],
    4: _facing_rows(PAIR, 70, 1.02),
    5: [*_facing_rows(PAIR, 80, 0.94), Place(0, 0, 1, 90)],
    6: _facing_rows((-37, 0, 37), 70, 0.98),
    7: [*_facing_rows((-37, 0, 37), 80, 0.92), Place(0, 0, 0.96, 90)],
    8: _facing_rows(FOUR_ABREAST, 58, 0.8),
    9: [*_facing_rows(FOUR_ABREAST, 74, 0.8), Place(0, 0, 0.9, 90)],
}

PLACES = {"o": COINS, "c": CUPS, "e": STAVES, "b": STAVES}


def pips(rank: int, suit: str) -> str:
    long = suit in "eb" and rank <= 3
    part = f"pip-{suit}-long" if long else f"pip-{suit}"
    drawn = "".join(
        _pip(part, place, _bark(n, rank) if suit == "b" else "")
        for n, place in enumerate(PLACES[suit][rank])
    )
    return drawn + '<use href="#bow" x="100" y="159"/>' if long and rank == 3 else drawn


def _bark(n: int, rank: int) -> str:
    """Green and seasoned wood take turns, which makes a row of clubs easier to count."""
    # The three's middle club is drawn last, over the crossed pair.
    green = n == 2 if rank == 3 else n % 2 == 0
    return f' fill="{COLOURS["green" if green else "wood"]}"'


def _pip(part: str, place: Place, fill: str) -> str:
    transform = f"translate({MIDDLE_X + place.x:g} {MIDDLE_Y + place.y:g})scale({place.scale:g})"
    if place.turn:
        transform += f"rotate({place.turn:g})"
    # The outline keeps its weight whatever the pip's size.
    outline = f"{OUTLINE / place.scale:.2g}"
    return f'<use href="#{part}" transform="{transform}" stroke-width="{outline}"{fill}/>'
