"""What a pad's log holds, and how it is stored."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from games.engine.storing import Json


@dataclass(frozen=True)
class Scored:
    """A round."""

    points: list[int | None]
    """By seat, with None for a player who was out when it was written."""
    closer: int | None = None
    """None if the keeper did not say."""
    chinchon: bool = False
    revision: int | None = None
    """The one that the round was sent for, by which a second sending is recognised."""


@dataclass(frozen=True)
class CameBack:
    seat: int


@dataclass(frozen=True)
class Left:
    seat: int


Entry = Scored | CameBack | Left

_KINDS: dict[str, type[Entry]] = {"round": Scored, "came_back": CameBack, "left": Left}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def write_log(entries: Iterable[Entry]) -> list[Json]:
    return [{"type": _NAMES[type(entry)], **asdict(entry)} for entry in entries]


def read_log(stored: Iterable[Json]) -> list[Entry]:
    return [
        _KINDS[each["type"]](**{name: value for name, value in each.items() if name != "type"})
        for each in stored
    ]
