"""A computer plays on for somebody who leaves, where the host chose that."""

from datetime import datetime, timedelta

from games.attendance import changing
from games.bots.levels import Level
from games.models import Seat, Table

# Long enough for a reload, and shorter than the shortest turn.
PATIENCE = timedelta(seconds=10)


def take_over_deserted_seats(now: datetime) -> None:
    """The player gets the seat back by opening the table again."""
    deserted = Seat.objects.filter(
        active=True,
        level="",
        away_since__lte=now - PATIENCE,
        table__takeover=True,
        table__status=Table.Status.PLAYING,
    )
    for seat_id, table_id in deserted.values_list("pk", "table_id"):
        with changing(table_id):
            deserted.filter(pk=seat_id).update(level=Level.NORMAL)


def is_wanted(table: Table, seat: Seat) -> bool:
    """Whether other people are left to finish the game."""
    others = table.seats.filter(active=True, user__isnull=False).exclude(pk=seat.pk)
    return table.takeover and others.exists()


def hand_over_for_good(seat: Seat) -> None:
    """For a player who sits down elsewhere, and so cannot return."""
    seat.user, seat.level = None, Level.NORMAL
    seat.save(update_fields=["user", "level"])
