"""The entries of a game's log."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.cards import Card


class Kind(StrEnum):
    START = "start"
    DRAW = "draw"
    DISCARD = "discard"
    CLOSE = "close"
    READY = "ready"
    COME_BACK = "come_back"
    DEAL = "deal"
    RESIGN = "resign"
    FORFEIT = "forfeit"
    ABORT = "abort"


class Pile(StrEnum):
    STOCK = "stock"
    DISCARD = "discard"


class By(StrEnum):
    PLAYER = "player"
    CLOCK = "clock"
    COMPUTER = "computer"
    SERVER = "server"


@dataclass(frozen=True, slots=True)
class Move:
    kind: Kind
    seat: int | None = None
    pile: Pile | None = None
    card: Card | None = None
    by: By = By.PLAYER
