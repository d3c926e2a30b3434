"""A computer plays on for somebody who leaves, where the host chose that."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet

from accounts import failures
from games.bots.levels import Level
from games.models import Game, Seat, Table
from games.tables.lock import changing

# Long enough for a reload, and shorter than the shortest turn.
AWAY_AFTER = timedelta(seconds=10)


def take_over_deserted_seats(now: datetime) -> None:
    """The player gets the seat back by opening the table again."""
    deserted = Seat.objects.filter(
        active=True,
        level="",
        away_since__lte=now - AWAY_AFTER,
        table__takeover=True,
        table__paused_at=None,
        table__status=Table.Status.PLAYING,
    ).filter(
        # Only if somebody is waiting for the move. A game that all have left just waits.
        Exists(Seat.objects.in_play().filter(table=OuterRef("table"), away_since=None))
    )
    failures.for_each(_take_over, set(deserted.values_list("table", flat=True)), deserted)


def _take_over(table_id: int, deserted: QuerySet[Seat]) -> None:
    with changing(table_id):
        if deserted.filter(table=table_id).update(level=Level.NORMAL):
            Game.objects.filter(pk=table_id).update(with_computers=True)


def is_wanted(table: Table, seat: Seat) -> bool:
    """Whether other people are left to finish the game."""
    others = Seat.objects.in_play().filter(table=table).exclude(pk=seat.pk)
    return table.takeover and others.exists()


def hand_over_for_good(seat: Seat) -> None:
    """For a player who sits down elsewhere, and so cannot return."""
    seat.handed_over, seat.level = True, Level.NORMAL
    seat.save(update_fields=["handed_over", "level"])
    Game.objects.filter(pk=seat.table_id).update(with_computers=True)
