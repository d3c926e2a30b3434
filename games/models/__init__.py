from games.models.games import Game, LoggedMove, RoundResult, SweepMark
from games.models.tables import Attendance, ChatLine, Seat, Table

__all__ = [
    "Attendance",
    "ChatLine",
    "Game",
    "LoggedMove",
    "RoundResult",
    "Seat",
    "SweepMark",
    "Table",
]
