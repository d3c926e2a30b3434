"""Who has a table open, and starting its game when everybody has."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from accounts.models import Connection
from games import guest_list, log
from games.announcements import announce_listing, revise
from games.models import Attendance, Table


@contextmanager
def changing(table_id: int) -> Iterator[Table]:
    """Yields the table, locked and freshly read, and afterwards draws the consequences."""
    with transaction.atomic():
        revise(table_id)
        table = Table.objects.get(pk=table_id)
        was_waiting = table.is_waiting
        yield table
        _settle(table)
        if was_waiting:
            announce_listing()
    if was_waiting and table.rematch_of_id:
        # Not under this table's lock: a rematch takes the two the other way round.
        earlier = table.rematch_of_id
        transaction.on_commit(lambda: revise(earlier))


def arrive(table_id: int, connection: Connection, nonce: str) -> None:
    with changing(table_id) as table:
        Attendance.objects.create(table=table, connection=connection, nonce=nonce)


def depart(table_id: int, connection_id: int) -> None:
    with changing(table_id):
        Attendance.objects.filter(connection_id=connection_id).delete()


def _settle(table: Table) -> None:
    # Nobody is waited for any more, and a rebuild of the ratings may hold these seats for long.
    if table.status == Table.Status.OVER:
        return
    # The earliest socket of each user comes last, so that its nonce is the one kept.
    nonces = dict(table.attendances.order_by("-pk").values_list("connection__user_id", "nonce"))
    seats = list(table.seats.all())
    for seat in seats:
        is_here = seat.user_id is None or seat.user_id in nonces
        if is_here != (seat.away_since is None):
            seat.away_since = None if is_here else timezone.now()
            if is_here and seat.nonce is None:
                seat.nonce = nonces[seat.user_id] if seat.user_id else ""
            if is_here and seat.user_id and not seat.handed_over:
                # A computer that stood in gives the seat back.
                seat.level = ""
            seat.save(update_fields=["away_since", "nonce", "level"])
    all_here = len(seats) == table.seat_count and not any(seat.away_since for seat in seats)
    # Conditional, since a change that was nested in this one may have started the game.
    waiting = Table.objects.filter(pk=table.pk, status=Table.Status.WAITING)
    if table.is_waiting and all_here and waiting.update(status=Table.Status.PLAYING):
        table.status = Table.Status.PLAYING
        log.begin(table)
        guest_list.nudge_guests(table)
