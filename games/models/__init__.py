"""What is stored about tables, games and rankings."""

from games.models.deal_sets import DealSet
from games.models.games import Game, Hint, LoggedMove, Review, RoundResult, SweepMark
from games.models.gatherings import Admission, Claim, Gathering
from games.models.rankings import (
    BoardCount,
    BoardEntry,
    BoardRequest,
    HeadToHead,
    Rating,
    RebuildRequest,
    Statistics,
)
from games.models.tables import Attendance, ChatLine, Seat, Table

__all__ = [
    "Admission",
    "Attendance",
    "BoardCount",
    "BoardEntry",
    "BoardRequest",
    "ChatLine",
    "Claim",
    "DealSet",
    "Game",
    "Gathering",
    "HeadToHead",
    "Hint",
    "LoggedMove",
    "Rating",
    "RebuildRequest",
    "Review",
    "RoundResult",
    "Seat",
    "Statistics",
    "SweepMark",
    "Table",
]
