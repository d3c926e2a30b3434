"""Opening a table, sitting down and getting up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts import guest_names
from accounts.models import AnyUser, User
from accounts.push import outbox
from broadcast.nudges import Topic, nudge
from games.engine.dealing import START_SEQ
from games.engine.moves import Kind, Move
from games.models import Seat, Table
from games.play import log
from games.play.move_requests import MoveRequest
from games.tables import invitees, notices, rematches, takeover
from games.tables.access import require_a_place, seat_of
from games.tables.lock import changing
from games.wording import refusals

OPTIONS = (
    "seat_count",
    "limit",
    "rounds",
    "seconds",
    "access",
    "rated",
    "takeover",
    "watchable",
    "rules",
    "min_rating",
    "max_rating",
)


def active_table(user: AnyUser) -> Table | None:
    if not user.is_authenticated:
        return None
    return Table.objects.filter(
        seats__user=user, seats__active=True, seats__handed_over=False, seats__aside=False
    ).first()


def unfinished_tables(user: User) -> QuerySet[Table]:
    """The active one, and those that are paused or set aside."""
    return Table.objects.filter(pk__in=user.seats.in_play().values("table")).order_by("pk")


@transaction.atomic
def open_table(
    host: User,
    *,
    leave_other: bool = False,
    computers: Sequence[str] = (),
    aside: bool = False,
    **options: Any,
) -> Table:
    """`computers` are the levels of those that sit down with the host."""
    table = Table.objects.create(host=host, **options)
    take_seat(table, host, leave_other=leave_other, aside=aside)
    for level in computers:
        seat_computer(table, host, level)
    if not table.is_public and 1 + len(computers) < table.seat_count:
        invitees.make_link(table)
    table.refresh_from_db(fields=["kind"])
    return table


def open_table_once(
    host: User, *, leave_other: bool = False, computers: Sequence[str] = (), **options: Any
) -> Table:
    """Asked for again before its first move, it gives the table that is open already."""
    try:
        return open_table(host, leave_other=leave_other, computers=computers, **options)
    except refusals.SeatedElsewhere as refusal:
        unplayed = Table.objects.filter(host=host, rematch_of=None, **options).exclude(
            game__seq__gt=START_SEQ
        )
        same = refusal.table and unplayed.filter(pk=refusal.table.pk).first()
        if same and [seat.level for seat in same.seats.filter(user=None)] == list(computers):
            return same
        raise


@contextmanager
def moving_to(table: Table, user: User) -> Iterator[Table]:
    """Locks a table, and also the user's present one, which they may have to leave."""
    with transaction.atomic():
        other = active_table(user) or table
        # In one order for everybody, or two players who swap tables would deadlock.
        both = Table.objects.filter(pk__in=[table.pk, other.pk]).order_by("pk")
        list(both.select_for_update(no_key=True).values_list("pk"))
        with changing(table.pk) as locked:
            yield locked


def take_seat(table: Table, user: User, *, leave_other: bool = False, aside: bool = False) -> None:
    """With `leave_other`, the user gives up their present seat, but only if they get this one.

    With `aside`, they keep it beside this one.
    """
    with moving_to(table, user) as table:
        seats = list(table.seats.all())
        if seat_of(user, seats):
            return
        require_a_place(user, table, seats)
        if user.guest_name:
            guest_names.require_free(user.guest_name, User.objects.filter(seats__table=table))
        if leave_other and (other := active_table(user)):
            leave_table(other, user)
        try:
            with transaction.atomic():
                seat = table.seats.create(user=user, number=len(seats), aside=aside)
        except IntegrityError:
            raise refusals.SeatedElsewhere(active_table(user)) from None
        table.admissions.filter(user=user).update(holds_a_seat=False)
        notices.tell_of_newcomer(table, seat, seats)
        if table.rematch_of_id:
            rematches.seat_as_before(table)


def seat_computer(table: Table, host: User, level: str) -> None:
    with changing(table.pk) as table:
        if table.host_id != host.pk:
            raise refusals.NotTheHost
        taken = table.seats.count()
        if not table.is_waiting or taken >= table.seat_count:
            raise refusals.TableFull
        table.seats.create(level=level, number=taken)
        table.rated = False
        table.save(update_fields=["rated"])


def leave_table(table: Table, user: User, *, may_resign: bool = True) -> None:
    with changing(table.pk) as table:
        seat = seat_of(user, table.seats.in_play())
        if seat and table.is_waiting:
            free_seat(table, seat)
        elif seat and may_resign and takeover.is_wanted(table, seat):
            takeover.hand_over_for_good(seat)
        elif seat and may_resign:
            log.leave_or_give_up(table.pk, MoveRequest(Move(Kind.RESIGN, seat.number)))
        elif seat:
            raise refusals.AlreadyStarted


def leave_all_tables(user: User) -> None:
    for table in unfinished_tables(user):
        leave_table(table, user)


def free_seat(table: Table, seat: Seat) -> None:
    """Frees a seat of a locked, waiting table. If it is the host's, the table is cancelled."""
    if table.policy.is_assigned:
        # Nobody else may take it. Whoever gave it out decides how the table goes on.
        table.seats.filter(pk=seat.pk).update(active=False)
        nudge(Topic.SEATS, seat.user_id)
        return
    if seat.user_id == table.host_id:
        cancel(table)
        return
    seat.delete()
    for later in table.seats.filter(number__gt=seat.number):
        later.number -= 1
        later.save(update_fields=["number"])


def remove_player(table: Table, host: User, name: str) -> None:
    with changing(table.pk) as table:
        if table.host_id != host.pk:
            raise refusals.NotTheHost
        if not table.is_waiting:
            raise refusals.AlreadyStarted
        for seat in table.seats.exclude(user=host).select_related("user"):
            if seat.name == name:
                if seat.user:
                    invitees.turn_out(table, seat.user)
                free_seat(table, seat)
                return


def let_back(table: Table, host: User, name: str) -> None:
    """Undoes a removal, so that the table's link admits that player again."""
    with changing(table.pk) as table:
        if table.host_id != host.pk:
            raise refusals.NotTheHost
        for entry in table.admissions.filter(removed=True).select_related("user"):
            if entry.user and entry.user.name == name:
                entry.delete()


def cancel(table: Table) -> None:
    outbox.withdraw(table.code)
    table.seats.all().delete()
    table.status = Table.Status.CANCELLED
    table.save(update_fields=["status"])


def start_early(table: Table, user: User, *, without_absent: bool = False) -> None:
    with changing(table.pk) as table:
        if table.host_id != user.pk:
            raise refusals.NotTheHost
        if not table.is_waiting:
            return
        if without_absent:
            absent = table.seats.filter(away_since__isnull=False).exclude(user=user)
            # From the last, since freeing a seat renumbers those after it.
            for seat in absent.order_by("-number"):
                free_seat(table, seat)
        seats = list(table.seats.all())
        if len(seats) < 2 or any(seat.away_since for seat in seats):
            raise refusals.CannotStartYet
        table.seat_count = len(seats)
        table.save(update_fields=["seat_count"])


def ask_for_rematch(table: Table, user: User, *, leave_other: bool = False) -> Table:
    """The first to ask opens the new table; the others sit down at it."""
    with changing(table.pk) as table:
        if not seat_of(user, table.seats.all()):
            raise refusals.NotSeated
        if table.status != Table.Status.OVER:
            raise refusals.NotOver
        prospects = rematches.prospects_of(table, list(table.seats.select_related("user")))
        if prospects.rematch:
            take_seat(prospects.rematch, user, leave_other=leave_other)
            return prospects.rematch
        if not prospects.is_allowed:
            raise refusals.NoRematch
        options = {name: getattr(table, name) for name in OPTIONS}
        options |= {"rematch_of": table, "first_table_id": table.series_id}
        options["computers"] = list(table.seats.filter(user=None).values_list("level", flat=True))
        rematch = open_table(user, leave_other=leave_other, **options)
        rematches.seat_as_before(rematch)
        for entry in table.admissions.filter(removed=True).select_related("user"):
            if entry.user:
                invitees.turn_out(rematch, entry.user)
        return rematch
