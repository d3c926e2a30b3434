"""What is stored about tables, games and rankings."""

from games.models.deal_sets import DealSet
from games.models.games import Game, LoggedMove, Review, RoundResult, SweepMark
from games.models.rankings import (
    BoardCount,
    BoardEntry,
    BoardRequest,
    HeadToHead,
    Rating,
    RebuildRequest,
    Statistics,
)
from games.models.tables import Admission, Attendance, ChatLine, Seat, SeatClaim, Table

__all__ = [
    "Admission",
    "Attendance",
    "BoardCount",
    "BoardEntry",
    "BoardRequest",
    "ChatLine",
    "DealSet",
    "Game",
    "HeadToHead",
    "LoggedMove",
    "Rating",
    "RebuildRequest",
    "Review",
    "RoundResult",
    "Seat",
    "SeatClaim",
    "Statistics",
    "SweepMark",
    "Table",
]
