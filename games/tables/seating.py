"""Opening a table, sitting down and getting up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import guest_names
from accounts.models import AnyUser, User
from accounts.push import outbox
from broadcast.nudges import Topic, nudge, nudge_followers
from games.engine.dealing import START_SEQ
from games.engine.moves import Kind, Move
from games.engine.rules import SEAT_COUNTS
from games.models import Gathering, Seat, Table
from games.models.tables import Tables
from games.play import log
from games.play.move_requests import MoveRequest
from games.tables import invitees, notices, rematches, takeover
from games.tables.access import require_a_place, seat_of, why_unwelcome
from games.tables.lock import changing
from games.wording import refusals


def active_table(user: AnyUser) -> Table | None:
    if not user.is_authenticated:
        return None
    return Table.objects.filter(
        seats__user=user, seats__active=True, seats__handed_over=False, seats__aside=False
    ).first()


def unfinished_tables(user: User) -> Tables:
    """The active one, and those that are paused or set aside."""
    return Table.objects.filter(pk__in=user.seats.in_play().values("table")).order_by("pk")


@transaction.atomic
def open_table(
    host: User,
    *,
    gathering: Gathering | None = None,
    leave_other: bool = False,
    by_link: bool = False,
    computers: Sequence[str] = (),
    aside: bool = False,
    **options: Any,
) -> Table:
    """`computers` are the levels of those that sit down with the host."""
    gathering = gathering or Gathering.objects.create(host=host)
    table = Table.objects.create(host=host, gathering=gathering, **options)
    take_seat(table, host, leave_other=leave_other, by_link=by_link, aside=aside)
    if computers:
        with changing(table.pk) as locked:
            _add_computers(locked, computers)
            if table.is_rematch:
                _fit_to_the_last_game(locked)
    has_room = 1 + len(computers) < table.seat_count
    # A link that was withdrawn stays so.
    if has_room and not (table.is_public or invitees.at(table).filter(user=None).exists()):
        invitees.make_link(table)
    table.refresh_from_db(fields=["kind", "host", "rated"])
    is_for_people = not (host.is_bot or table.bots_welcome)
    if has_room and table.is_public and is_for_people and not table.is_rematch:
        transaction.on_commit(partial(notices.tell_of_open_table, table), robust=True)
    return table


def open_table_once(
    host: User, *, leave_other: bool = False, computers: Sequence[str] = (), **options: Any
) -> Table:
    """Asked for again before its first move, it gives the table that is open already."""
    try:
        return open_table(host, leave_other=leave_other, computers=computers, **options)
    except refusals.SeatedElsewhere as refusal:
        unplayed = Table.objects.filter(host=host, is_rematch=False, **options).exclude(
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


def take_seat(
    table: Table,
    user: User,
    *,
    leave_other: bool = False,
    by_link: bool = False,
    aside: bool = False,
) -> None:
    """With `leave_other`, the user gives up their present seat, but only if they get this one.

    With `aside`, they keep it beside this one.
    """
    with moving_to(table, user) as table:
        seats = list(table.seats.all())
        if seat_of(user, seats):
            return
        require_a_place(user, table, seats, has_link=by_link)
        if user.guest_name and table.is_public:
            strangers = User.objects.filter(seats__in=seats, is_guest=True)
            guest_names.require_free(user.guest_name, strangers, user)
        if leave_other and (other := active_table(user)):
            leave_table(other, user)
        try:
            with transaction.atomic():
                new = {"number": len(seats), "aside": aside, "taken_at": timezone.now()}
                seat = table.seats.create(user=user, **new)
        except IntegrityError:
            raise refusals.SeatedElsewhere(active_table(user)) from None
        if user.is_bot:
            _unrate(table)
        invitees.note_seated(table, user, by_link=by_link)
        notices.tell_of_newcomer(table, seat, seats)
        if table.is_rematch:
            _fit_to_the_last_game(table)


def _fit_to_the_last_game(rematch: Table) -> None:
    """A newcomer adds a seat, so that the last game's players keep theirs."""
    prospects = rematches.prospects_of(rematch.gathering_id)
    _resize(rematch, max(rematch.seat_count, len(prospects.seated) + len(prospects.kept_for)))
    if prospects.last:
        rematches.seat_as_before(rematch, prospects.last)


def _resize(table: Table, seat_count: int) -> None:
    if seat_count != table.seat_count:
        table.seat_count = seat_count
        table.save(update_fields=["seat_count"])


def seat_computer(table: Table, host: User, level: str) -> None:
    with changing(table.pk) as table:
        if table.host_id != host.pk:
            raise refusals.NotTheHost
        if not table.is_waiting or table.seats.count() >= table.seat_count:
            raise refusals.TableFull
        _add_computers(table, [level])


def _add_computers(table: Table, levels: Sequence[str]) -> None:
    for number, level in enumerate(levels, start=table.seats.count()):
        table.seats.create(level=level, number=number)
    _unrate(table)


def _unrate(table: Table) -> None:
    table.rated = False
    table.save(update_fields=["rated"])


def leave_table(table: Table, user: User, *, may_resign: bool = True, put_out_by: str = "") -> None:
    with changing(table.pk) as table:
        seat = seat_of(user, table.seats.in_play())
        if seat and put_out_by and not (table.has_game and takeover.is_wanted(table, seat)):
            table.seats.filter(pk=seat.pk).update(put_out_by=put_out_by)
        if seat and table.is_waiting:
            free_seat(table, seat)
        elif seat and may_resign and takeover.is_wanted(table, seat):
            takeover.hand_over_for_good(seat)
        elif seat and may_resign:
            log.leave_or_give_up(table.pk, MoveRequest(Move(Kind.RESIGN, seat.number)))
        elif seat:
            raise refusals.AlreadyStarted


def leave_all_tables(user: User, put_out_by: str = "") -> None:
    for table in unfinished_tables(user):
        leave_table(table, user, put_out_by=put_out_by)


def free_seat(table: Table, seat: Seat) -> None:
    """Frees a seat of a locked, waiting table. The table closes with its last person."""
    if table.policy.is_assigned:
        # Nobody else may take it. Whoever gave it out decides how the table goes on.
        table.seats.filter(pk=seat.pk).update(active=False)
        nudge(Topic.SEATS, seat.user_id)
        return
    others = table.seats.filter(user__isnull=False).exclude(pk=seat.pk)
    if table.outlasts_its_host:
        others = others.filter(user__owner=None)
    if not others.exists() or (seat.user_id == table.host_id and not table.outlasts_its_host):
        cancel(table)
        return
    if table.is_rematch and seat.user_id:
        _take_added_seat_away(table, seat.user_id)
    seat.delete()
    for later in table.seats.filter(number__gt=seat.number):
        later.number -= 1
        later.save(update_fields=["number"])


def _take_added_seat_away(rematch: Table, user_id: int) -> None:
    """Or the others would wait for somebody to fill it."""
    prospects = rematches.prospects_of(rematch.gathering_id)
    is_newcomer = all(seat.user_id != user_id for seat in prospects.players)
    is_fitted = len(prospects.seated) + len(prospects.awaited) >= rematch.seat_count
    if prospects.awaited and is_newcomer and is_fitted:
        _resize(rematch, max(min(SEAT_COUNTS), rematch.seat_count - 1))


def unseat_if_unwelcome(table: Table, user: User) -> None:
    """After a right has ended. Onlookers are checked again too. A game that has begun goes on."""
    with changing(table.pk) as table:
        seats = list(table.seats.all())
        seat = seat_of(user, seats) if table.is_waiting and not table.policy.is_assigned else None
        if seat and why_unwelcome(user, table, seats):
            free_seat(table, seat)


def remove_player(table: Table, host: User, name: str) -> None:
    with changing(table.pk) as table:
        if table.host_id != host.pk:
            raise refusals.NotTheHost
        if not table.is_waiting:
            raise refusals.AlreadyStarted
        for seat in table.seats.exclude(user=host).select_related("user"):
            if seat.name == name:
                # Somebody who stands in as host cannot lock the gathering's own host out.
                if seat.user and seat.user_id != table.gathering.host_id:
                    invitees.turn_out(table, seat.user)
                free_seat(table, seat)
                return


def let_back(table: Table, host: User, name: str) -> None:
    """Undoes a removal, so that the table's link admits that player again."""
    with changing(table.pk) as table:
        if table.host_id != host.pk:
            raise refusals.NotTheHost
        for entry in invitees.at(table).filter(removed=True).select_related("user"):
            if entry.user and entry.user.name == name:
                entry.delete()
        nudge_followers("gathering", table.gathering_id)


def close_table(table: Table, host: User) -> None:
    with changing(table.pk) as table:
        if table.host_id != host.pk:
            raise refusals.NotTheHost
        if table.has_game:
            raise refusals.AlreadyStarted
        cancel(table)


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
        _resize(table, len(seats))
