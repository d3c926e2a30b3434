"""Puts the cards, the suit signs and the avatars together as the symbols of one sprite."""

from .back import back
from .drawings import PARTS, drawing
from .frame import frame
from .index import index
from .palette import COLOURS
from .pips import OUTLINE, pips

SUITS = "oceb"
RANKS = range(1, 13)
ACES = {"o": "ace-coins", "c": "ace-cups", "e": "ace-swords", "b": "ace-clubs"}
COURTS = {10: "jack", 11: "knight", 12: "king"}
PRINTED_JOKERS = {"1j": "joker-juggler", "2j": "joker-lutenist"}

# The drawings whose shapes the cards refer to by id.
SHARED = ("digits", "signs", "pips", "ornaments", "figure", "jester")

PEN = (
    f'fill="none" stroke="{COLOURS["ink"]}" stroke-width="{OUTLINE}"'
    ' stroke-linecap="round" stroke-linejoin="round"'
)


def build_sprite() -> str:
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg">',
        "<!-- Built by scripts/deck: change the drawings there. -->",
        "<defs>",
        *(drawing(name) for name in SHARED),
        *(frame(suit) for suit in SUITS),
        "</defs>",
        *(_symbol(f"suit-{suit}", 100, 100, f'<use href="#sign-{suit}"/>') for suit in SUITS),
        # Rank by rank, so that like drawings lie close together and compress well.
        *(_card(f"{rank}{suit}", _face(rank, suit)) for rank in RANKS for suit in SUITS),
        _card("joker", drawing("joker")),
        *(_card(name, _printed_joker(part)) for name, part in PRINTED_JOKERS.items()),
        _card("back", back()),
        # Their shared shapes lie next to them, which compresses better.
        f"<defs>{drawing('avatars/shared')}</defs>",
        *(_avatar(name) for name in _avatar_names()),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _face(rank: int, suit: str) -> str:
    return f'<use href="#frame-{suit}"/>{_picture(rank, suit)}{index(rank, suit)}'


def _picture(rank: int, suit: str) -> str:
    if rank == 1:
        return drawing(ACES[suit])
    if rank in COURTS:
        return drawing(COURTS[rank], suit)
    return pips(rank, suit)


def _printed_joker(part: str) -> str:
    return (
        f'<use href="#frame-o" stroke="{COLOURS["purple"]}" stroke-width="3"/>{drawing(part)}'
        '<use href="#index-jester"/><use href="#index-jester" transform="rotate(180 100 155)"/>'
    )


def _card(name: str, markup: str) -> str:
    return _symbol(f"card-{name}", 200, 310, f'<use href="#paper"/>{markup}')


def _avatar_names() -> list[str]:
    return sorted({path.stem for path in (PARTS / "avatars").glob("*.svg")} - {"shared"})


def _avatar(name: str) -> str:
    """In the middle of a card's box, so that pages cut it out as they do a card's picture."""
    picture = drawing(f"avatars/{name}")
    markup = f'<g transform="translate(100 155)" stroke-width="1.8">{picture}</g>'
    return _symbol(f"avatar-{name}", 200, 310, markup)


def _symbol(name: str, width: int, height: int, markup: str) -> str:
    return f'<symbol id="{name}" viewBox="0 0 {width} {height}"><g {PEN}>{markup}</g></symbol>'
