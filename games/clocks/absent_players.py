"""Freeing the seats of players who stay away before the start."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet, Subquery

from accounts.models import Connection
from broadcast.nudges import nudge
from games.models import Invitee, Seat, Table
from games.tables import invitees, seating
from games.tables.lock import changing

SWEEP_INTERVAL = timedelta(seconds=1)
PATIENCE_AMONG_FRIENDS = timedelta(minutes=30)
PATIENCE_WITH_A_LINK = timedelta(days=1)


def patience_at(access: str) -> timedelta:
    if access != Table.Access.ANYONE:
        return PATIENCE_AMONG_FRIENDS
    # One sweep early, or the seat could be freed a second later than promised.
    return timedelta(seconds=settings.CHINCHON_AWAY_SECONDS) - SWEEP_INTERVAL


def at_risk() -> QuerySet[Seat]:
    """The seats that are freed unless their players come back in time."""
    # A host who has gone to send the link keeps the table, also once somebody has come by it.
    has_come = Exists(Seat.objects.filter(table=OuterRef("table"), user=OuterRef("user")))
    invited = invitees.welcome().filter(
        Q(user=None) | Q(holds_a_seat=True) | has_come, table=OuterRef("table"), by_host=True
    )
    return Seat.objects.filter(
        ~Exists(invited) | ~Q(user=F("table__host")),
        away_since__isnull=False,
        table__status=Table.Status.WAITING,
        active=True,
    )


def seat_freed_at(table: Table, seats: QuerySet[Seat]) -> datetime | None:
    """When the first of these seats is freed, unless its player comes."""
    since = seats.filter(table=table).aggregate(first=Min("away_since"))["first"]
    assigned = table.minutes_to_come and timedelta(minutes=table.minutes_to_come)
    return since + (assigned or patience_at(table.access)) if since else None


def free_deserted_seats(now: datetime) -> None:
    _excuse_those_on_other_pages(now)
    public = Table.Access.ANYONE
    too_long = Q(table__access=public, away_since__lte=now - patience_at(public))
    deserted = at_risk().filter(too_long | Q(away_since__lte=now - PATIENCE_AMONG_FRIENDS))
    deserted |= Seat.objects.filter(
        table__status=Table.Status.WAITING, away_since__lte=now - PATIENCE_WITH_A_LINK
    )
    deserted = deserted.exclude(table__host=None)
    for seat_id, table_id in deserted.values_list("pk", "table_id"):
        with changing(table_id) as table:
            if seat := deserted.filter(pk=seat_id).first():
                seating.free_seat(table, seat)


def _excuse_those_on_other_pages(now: datetime) -> None:
    """A player may look round the site while the table fills, and is called when it is full."""
    seats = Seat.objects.filter(table=OuterRef("table")).order_by().values("table")
    elsewhere = Connection.objects.filter(user=OuterRef("user"), attendance=None)
    practising = Seat.objects.in_play().filter(user=OuterRef("user"), aside=True, away_since=None)
    Seat.objects.filter(
        Exists(elsewhere) | Exists(practising) | Q(on_call_until__gt=now),
        table__status=Table.Status.WAITING,
        table__seat_count__gt=Subquery(seats.annotate(taken=Count("pk")).values("taken")),
        # Not on every sweep, which would be a write every second.
        away_since__lte=now - patience_at(Table.Access.ANYONE) / 10,
    ).update(away_since=now)


def release_lapsed_holds(now: datetime) -> None:
    """They lapse by themselves; this tells the pages that show them."""
    lapsed = Invitee.objects.filter(
        holds_a_seat=True, until__lte=now, table__status=Table.Status.WAITING
    )
    for table_id in set(lapsed.values_list("table_id", flat=True)):
        with changing(table_id) as table:
            lapsed.filter(table=table).update(holds_a_seat=False)
            invitees.nudge_invitees(table)
            nudge(*filter(None, [table.host_id]))
