"""What is stored about tables, games and rankings."""

from games.models.deal_sets import DealSet
from games.models.games import Game, LoggedMove, Review, RoundResult, SweepMark
from games.models.rankings import (
    BoardCount,
    BoardEntry,
    BoardRequest,
    Pairing,
    Rating,
    RebuildRequest,
    Statistics,
)
from games.models.tables import Attendance, ChatLine, Guest, Invitee, Seat, SeatClaim, Table

__all__ = [
    "Attendance",
    "BoardCount",
    "BoardEntry",
    "BoardRequest",
    "ChatLine",
    "DealSet",
    "Game",
    "Guest",
    "Invitee",
    "LoggedMove",
    "Pairing",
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
