"""The computer opponents as players see them: the deck's jack, knight and king."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.bots.levels import Level
from games.models import Seat


class Face(NamedTuple):
    name: StrOrPromise
    choice: StrOrPromise
    """With its level, for a list of levels."""
    invitation: StrOrPromise
    """A whole sentence, since Croatian declines the name."""
    avatars: tuple[str, ...]
    """For the first of its level at a table, the second, and so on."""

    @property
    def avatar(self) -> str:
        return self.avatars[0]


# From the weakest to the strongest.
FACES: dict[str, Face] = {
    Level.EASY: Face(
        pgettext_lazy("a computer opponent", "Jack"),
        _("Jack (easy)"),
        _("Play the Jack"),
        ("jack-cups", "jack-clubs", "jack-coins", "jack-swords"),
    ),
    Level.NORMAL: Face(
        pgettext_lazy("a computer opponent", "Knight"),
        _("Knight (normal)"),
        _("Play the Knight"),
        ("knight-swords", "knight-cups", "knight-clubs", "knight-coins"),
    ),
    Level.EXPERT: Face(
        pgettext_lazy("a computer opponent", "King"),
        _("King (expert)"),
        _("Play the King"),
        ("king-coins", "king-swords", "king-cups", "king-clubs"),
    ),
}


class Look(NamedTuple):
    name: str
    short_name: str
    """Only for places that mark a computer in another way."""
    avatar: str


def look_of(level: str, number: int = 0) -> Look:
    """`number` counts from 1 among several of one level at a table. It is 0 for the only one."""
    face = FACES[level]
    short_name = f"{face.name} {number}" if number else str(face.name)
    avatar = face.avatars[max(number - 1, 0) % len(face.avatars)]
    return Look(gettext("%(name)s (computer)") % {"name": short_name}, short_name, avatar)


def shown_names(seats: Iterable[Seat]) -> list[str]:
    """For all the seats of one table. A person keeps their name while a computer stands in."""
    seats = list(seats)

    def shown_name(seat: Seat) -> str:
        if seat.user or seat.level not in FACES:
            return seat.marked_name
        alike = sorted(
            each.number for each in seats if not each.user_id and each.level == seat.level
        )
        return look_of(seat.level, alike.index(seat.number) + 1 if len(alike) > 1 else 0).name

    return [shown_name(seat) for seat in seats]
