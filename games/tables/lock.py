"""The table's lock. Every change to a table's seats, invitees or attendance is made under it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from broadcast.nudges import nudge
from games.announcements import announce_listing, revise, revise_series
from games.models import Table
from games.play import log
from games.tables import invitees, rematches


@contextmanager
def changing(table_id: int) -> Iterator[Table]:
    """Yields the locked table. On leaving, starts its game if that is due, and tells viewers."""
    with transaction.atomic():
        revise(table_id)
        table = Table.objects.get(pk=table_id)
        seated = [seat.user_id for seat in table.seats.all()] if table.is_waiting else None
        yield table
        _settle(table)
        if seated is not None:
            _tell_of_waiting_table(table, seated)
        if (seated is not None and table.rematch_of_id) or table.status == Table.Status.OVER:
            revise_series([table.series_id], besides=table.pk)


def _tell_of_waiting_table(table: Table, before: list[int | None]) -> None:
    """Tells the lobby, the players' other pages, the invited, and who awaits a rematch."""
    announce_listing()
    seats = list(table.seats.all())
    now = [seat.user_id for seat in seats]
    moved = set(filter(None, {*before} ^ {*now}))
    not_looking = (seat.user_id for seat in seats if seat.away_since or not table.is_waiting)
    nudge(*moved.union(filter(None, not_looking)))
    if now != before or not table.is_waiting:
        invitees.nudge_invitees(table)
    revise_series(rematches.last_series_of(moved), besides=table.pk)


def _settle(table: Table) -> None:
    # Who is away no longer matters, and a rebuild of the ratings may have these seats locked.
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
