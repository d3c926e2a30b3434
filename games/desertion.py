"""Freeing the seats of players who stay away before the start."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q

from games import guest_list, seating
from games.attendance import changing
from games.models import Seat, Table

SWEEP_INTERVAL = timedelta(seconds=1)
PATIENCE_AMONG_FRIENDS = timedelta(minutes=30)


def free_deserted_seats(now: datetime) -> None:
    # Now, rather than a sweep too late: the promise is "within a minute".
    patience = timedelta(seconds=settings.CHINCHON_AWAY_SECONDS) - SWEEP_INTERVAL
    too_long = Q(table__access=Table.Access.ANYONE, away_since__lte=now - patience)
    too_long |= Q(away_since__lte=now - PATIENCE_AMONG_FRIENDS)
    # A host who has gone to send the link keeps the table, also once the guest has come.
    is_holding = Exists(guest_list.welcome().filter(table=OuterRef("table"), by_host=True))
    deserted = Seat.objects.filter(
        too_long, ~is_holding | ~Q(user=F("table__host")), table__status=Table.Status.WAITING
    )
    for seat_id, table_id in deserted.values_list("pk", "table_id"):
        with changing(table_id) as table:
            if seat := deserted.filter(pk=seat_id).first():
                seating.free_seat(table, seat)
