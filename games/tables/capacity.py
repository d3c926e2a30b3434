"""While a web process is full, no new game begins on it. Its players wait in their waiting room."""

from collections.abc import Sequence

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts import presence
from games.models import Attendance, Seat, Table
from games.models.kinds import kinds_that
from games.tables import bot_seats


def is_ready(table: Table, seats: Sequence[Seat]) -> bool:
    """Whether a waiting table lacks nobody. It then stays waiting only for want of room."""
    all_here = all(seat.active and not seat.away_since for seat in seats)
    return table.is_waiting and len(seats) == table.seat_count and all_here


def has_room(table: Table) -> bool:
    """A tournament's table always has, since the whole field would wait for it."""
    return table.policy.is_assigned or not _on_full_processes().filter(table=table).exists()


def waiting() -> QuerySet[Table]:
    here = Count("seats", filter=Q(seats__active=True, seats__away_since=None))
    tables = Table.objects.waiting().exclude(kind__in=kinds_that("is_assigned"))
    return tables.alias(here=here).filter(here=F("seat_count"))


def next_to_begin() -> QuerySet[Table]:
    """People's games first."""
    with_room = waiting().filter(~Exists(_on_full_processes().filter(table=OuterRef("pk"))))
    return with_room.order_by(bot_seats.has_a_bot(), "pk")


def _on_full_processes() -> QuerySet[Attendance]:
    return Attendance.objects.filter(connection__process__in=presence.full_processes())
