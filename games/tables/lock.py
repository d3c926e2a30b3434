"""The table's lock. Every change to a table's seats, invitees or attendance is made under it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from broadcast.nudges import Topic, nudge, nudge_followers
from games.announcements import announce_listing, revise, revise_gatherings
from games.models import Attendance, Table
from games.play import log, pauses
from games.tables import capacity, hosts, invitees, rematches, seats_here


@contextmanager
def changing(table_id: int) -> Iterator[Table]:
    """Yields the locked table. On leaving, starts its game if that is due, and tells viewers."""
    with transaction.atomic():
        revise(table_id)
        table = Table.objects.select_related("gathering").get(pk=table_id)
        seated = [seat.user_id for seat in table.seats.all()] if table.is_waiting else None
        paused_at = table.paused_at
        yield table
        _settle(table)
        if table.paused_at != paused_at:
            # Its players are free for a rematch elsewhere, or no longer.
            players = [pk for pk in table.seats.values_list("user", flat=True) if pk]
            revise_gatherings(rematches.last_gatherings_of(players), besides=table.pk)
        if seated is not None:
            _tell_of_waiting_table(table, seated)
        if (seated is not None and table.is_rematch) or table.status == Table.Status.OVER:
            revise_gatherings([table.gathering_id], besides=table.pk)


def settle(table_id: int) -> None:
    """For when something outside the table has changed what is due at it."""
    with changing(table_id):
        pass


def _tell_of_waiting_table(table: Table, before: list[int | None]) -> None:
    """Tells the lobby, the players' other pages, the invited, and who awaits a rematch."""
    announce_listing()
    seats = list(table.seats.all())
    now = [seat.user_id for seat in seats]
    moved = set(filter(None, {*before} ^ {*now}))
    not_looking = (seat.user_id for seat in seats if seat.away_since or not table.is_waiting)
    nudge(Topic.SEATS, *moved, *not_looking)
    if now != before or not table.is_waiting:
        invitees.nudge_invitees(table)
        nudge(Topic.INVITATIONS, *now, *_awaited_at(table))
        nudge_followers("gathering", table.gathering_id)
        if table.is_public and not (table.is_rematch or table.policy.is_assigned):
            nudge_followers("seekers")
    revise_gatherings(rematches.last_gatherings_of(moved), besides=table.pk)
    if len(now) == table.seat_count and (now != before or not table.is_waiting):
        _call_players_to(table, [user_id for user_id in now if user_id])


def _awaited_at(table: Table) -> list[int | None]:
    """The gathering's host and its last game's players, whose pages may call them to a rematch."""
    if not table.is_rematch or table.policy.is_solo:
        return []
    last = rematches.last_game(table.gathering_id)
    return [table.gathering.host_id, *(last.seats.values_list("user", flat=True) if last else ())]


def _call_players_to(full: Table, people: list[int]) -> None:
    """Whoever is elsewhere has their whole time to come, and their practice game waits."""
    if full.is_waiting:
        full.seats.filter(away_since__isnull=False).update(away_since=timezone.now())
    if len(people) > 1:
        pauses.pause_practice(people)


def _settle(table: Table) -> None:
    # Who is away no longer matters.
    if table.status == Table.Status.OVER:
        return
    seats = list(table.seats.select_related("user"))
    sockets = Attendance.objects.by_table([table])[table.pk]
    seats_here.note([(table, seats, sockets)])
    if table.is_waiting:
        table.settle_kind(seats, is_rated=table.rated)
        hosts.settle(table, seats)
    if table.paused_at and pauses.may_resume(table, seats):
        pauses.resume(table, seats)
        # Only after the commit, since the two locks would be taken in no fixed order.
        transaction.on_commit(lambda: _settle_next_table(table.gathering_id))
    may_begin = capacity.is_ready(table, seats) and capacity.has_room(table)
    # Conditional, since a change that was nested in this one may have started the game.
    waiting = Table.objects.filter(pk=table.pk, status=Table.Status.WAITING)
    if may_begin and waiting.update(status=Table.Status.PLAYING):
        table.status = Table.Status.PLAYING
        log.begin(table)


def _settle_next_table(gathering_id: int) -> None:
    """One that was opened during a pause now waits for that game, and has its host."""
    if waiting := Table.objects.waiting().filter(gathering=gathering_id).first():
        settle(waiting.pk)
