"""Freeing the seats of players who stay away before the start."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Exists, F, Min, OuterRef, Q, QuerySet, Subquery

from accounts import failures
from accounts.models import Connection
from broadcast.nudges import Topic, nudge, nudge_followers
from games.models import Admission, Seat, Table
from games.models.kinds import kinds_that
from games.tables import hosts, invitees, seating
from games.tables.lock import changing

SWEEP_INTERVAL = timedelta(seconds=1)
PRIVATE_SEAT_TIMEOUT = timedelta(minutes=30)
LINKED_HOST_TIMEOUT = timedelta(days=1)


def seat_timeout(access: str) -> timedelta:
    if access != Table.Access.ANYONE:
        return PRIVATE_SEAT_TIMEOUT
    # One sweep early, or the seat could be freed a second later than promised.
    return timedelta(seconds=settings.CHINCHON_AWAY_SECONDS) - SWEEP_INTERVAL


def at_risk() -> QuerySet[Seat]:
    """The seats that are freed unless their players come back in time."""
    # A host who has gone to send the link keeps the table, also once somebody has come by it.
    has_come = Exists(Seat.objects.filter(table=OuterRef(OuterRef("table")), user=OuterRef("user")))
    invited = invitees.welcome().filter(
        Q(user=None) | Q(holds_a_seat=True) | has_come,
        gathering=OuterRef("table__gathering"),
        by_host=True,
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
    return since + (assigned or seat_timeout(table.access)) if since else None


def free_deserted_seats(now: datetime) -> None:
    _excuse_those_on_other_pages(now)
    public = Table.Access.ANYONE
    too_long = Q(table__access=public, away_since__lte=now - seat_timeout(public))
    deserted = at_risk().filter(too_long | Q(away_since__lte=now - PRIVATE_SEAT_TIMEOUT))
    deserted |= Seat.objects.filter(
        table__status=Table.Status.WAITING, away_since__lte=now - LINKED_HOST_TIMEOUT
    )
    deserted = deserted.exclude(table__kind__in=kinds_that("is_assigned"))
    failures.for_each(_free_seats, set(deserted.values_list("table", flat=True)), deserted)


def _free_seats(table_id: int, deserted: QuerySet[Seat]) -> None:
    with changing(table_id) as table:
        # From the last, since freeing a seat renumbers those after it.
        for seat in deserted.filter(table=table).order_by("-number"):
            if table.is_waiting:
                seating.free_seat(table, seat)


def replace_absent_hosts(now: datetime) -> None:
    failures.for_each(_replace_host, hosts.due_for_another(now).values_list("pk", flat=True))


def _replace_host(table_id: int) -> None:
    with changing(table_id) as table:
        nudge_followers("gathering", table.gathering_id)


def _excuse_those_on_other_pages(now: datetime) -> None:
    """A player may look round the site while the table fills, and is called when it is full."""
    seats = Seat.objects.filter(table=OuterRef("table")).order_by().values("table")
    elsewhere = Connection.objects.filter(user=OuterRef("user"), attendance=None)
    game_before = Table.objects.running().filter(gathering=OuterRef("table__gathering"))
    practising = Seat.objects.in_play().filter(user=OuterRef("user"), aside=True, away_since=None)
    Seat.objects.filter(
        Exists(elsewhere) | Exists(practising) | Exists(game_before) | Q(on_call_until__gt=now),
        table__status=Table.Status.WAITING,
        table__seat_count__gt=Subquery(seats.annotate(taken=Count("pk")).values("taken")),
        # Not on every sweep, which would be a write every second.
        away_since__lte=now - seat_timeout(Table.Access.ANYONE) / 10,
    ).update(away_since=now)


def release_lapsed_holds(now: datetime) -> None:
    """They lapse by themselves; this tells the pages that show them."""
    lapsed = Admission.objects.filter(holds_a_seat=True, until__lte=now)
    tables = Table.objects.waiting().filter(Exists(lapsed.filter(gathering=OuterRef("gathering"))))
    failures.for_each(_release_holds, tables.values_list("pk", flat=True), lapsed)


def _release_holds(table_id: int, lapsed: QuerySet[Admission]) -> None:
    with changing(table_id) as table:
        lapsed.filter(gathering=table.gathering_id).update(holds_a_seat=False)
        invitees.nudge_invitees(table)
        nudge(Topic.INVITATIONS, table.host_id)
