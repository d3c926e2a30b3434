"""Reading a round as its keeper typed it."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.typed_text import one_line
from games.engine.rules import Rules
from pads.entries import Scored
from pads.refusals import BadPoints, WrongCount

CHINCHON = "Chinchón"
_SPELLINGS = ("chinchón", "chinchon", "c")
_NUMBER = re.compile(r"(?:\+|([-−–]))? ?([0-9]{1,3})")


@dataclass(frozen=True)
class TypedRound:
    points: list[str]
    """One for each player who is in, in seat order."""
    closer: int | None = None

    def __str__(self) -> str:
        return ", ".join(one_line(text)[: len(CHINCHON)] or "?" for text in self.points[:8])

    def read(self, seats: list[int], seat_count: int, rules: Rules) -> Scored:
        if len(self.points) != len(seats):
            raise WrongCount
        texts = dict(zip(seats, map(one_line, self.points), strict=True))
        winners = [seat for seat in seats if texts[seat].lower() in _SPELLINGS]
        points: list[int | None] = [None] * seat_count
        errors = {}
        for seat, text in texts.items():
            if seat in winners[1:]:
                errors[seat] = _("Only one player can have a Chinchón.")
            elif seat in winners:
                points[seat] = rules.closing_points
            elif number := _NUMBER.fullmatch(text):
                points[seat] = -int(number[2]) if number[1] else int(number[2])
            elif winners and not text:
                # After a Chinchón, most tables do not count the other hands.
                points[seat] = 0
            elif text.isascii() and text.isdigit():
                errors[seat] = _("That is too many points.")
            else:
                errors[seat] = _("Type a whole number.")
        if errors:
            raise BadPoints(errors)
        if winners:
            return Scored(points, winners[0], chinchon=True)
        return Scored(points, self.closer if self.closer in seats else None)
