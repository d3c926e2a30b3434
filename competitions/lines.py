"""A player's line in a game with real cards, as a form or a score pad gives it."""

from typing import NamedTuple

from games.models.outcomes import Outcome
from pads.models import Pad
from pads.scoring import sheet_of


class Typed(NamedTuple):
    outcome: Outcome
    place: int
    total: int | None


def lines_on(pad: Pad | None) -> list[Typed] | None:
    """By seat. None until its game is over."""
    if not (pad and (sheet := sheet_of(pad)).is_over):
        return None
    return [
        Typed(
            Outcome.RESIGNED if player.has_left else Outcome.PLAYED,
            player.place or 1,
            player.total if sheet.counted else None,
        )
        for player in sheet.players
    ]
