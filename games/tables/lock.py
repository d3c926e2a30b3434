"""The table's lock. Every change to a table's seats, invitees or attendance is made under it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from broadcast.nudges import Topic, nudge, nudge_followers
from games.announcements import announce_listing, revise, revise_gatherings
from games.models import Seat, Table
from games.play import log, pauses
from games.tables import hosts, invitees, rematches


@contextmanager
def changing(table_id: int) -> Iterator[Table]:
    """Yields the locked table. On leaving, starts its game if that is due, and tells viewers."""
    with transaction.atomic():
        revise(table_id)
        table = Table.objects.select_related("gathering").get(pk=table_id)
        seated = [seat.user_id for seat in table.seats.all()] if table.is_waiting else None
        yield table
        _settle(table)
        if seated is not None:
            _tell_of_waiting_table(table, seated)
        if (seated is not None and table.is_rematch) or table.status == Table.Status.OVER:
            revise_gatherings([table.gathering_id], besides=table.pk)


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
        nudge(Topic.INVITATIONS, *now, table.gathering.host_id if table.is_rematch else None)
        nudge_followers("gathering", table.gathering_id)
    revise_gatherings(rematches.last_gatherings_of(moved), besides=table.pk)
    if len(now) == table.seat_count and (now != before or not table.is_waiting):
        _call_players_to(table, [user_id for user_id in now if user_id])


def _call_players_to(full: Table, people: list[int]) -> None:
    """Whoever is elsewhere has their whole time to come, and their practice game waits."""
    if full.is_waiting:
        full.seats.filter(away_since__isnull=False).update(away_since=timezone.now())
    if len(people) > 1:
        pauses.pause_practice(people)


def _settle(table: Table) -> None:
    # Who is away no longer matters, and a rebuild of the ratings may have these seats locked.
    if table.status == Table.Status.OVER:
        return
    seats = list(table.seats.all())
    _note_who_is_here(table, seats)
    if table.is_waiting:
        table.settle_kind(seats, is_rated=table.rated)
        hosts.settle(table, seats)
    if table.paused_at and pauses.may_resume(table, seats):
        pauses.resume(table, seats)
        # Only after the commit, since the two locks would be taken in no fixed order.
        transaction.on_commit(lambda: _settle_next_table(table.gathering_id))
    all_here = len(seats) == table.seat_count and all(
        seat.active and not seat.away_since for seat in seats
    )
    # Conditional, since a change that was nested in this one may have started the game.
    waiting = Table.objects.filter(pk=table.pk, status=Table.Status.WAITING)
    if table.is_waiting and all_here and waiting.update(status=Table.Status.PLAYING):
        table.status = Table.Status.PLAYING
        log.begin(table)


def _settle_next_table(gathering_id: int) -> None:
    """One that was opened during a pause now waits for that game, and has its host."""
    if waiting := Table.objects.waiting().filter(gathering=gathering_id).first():
        with changing(waiting.pk):
            pass


def _note_who_is_here(table: Table, seats: list[Seat]) -> None:
    sockets = list(
        table.attendances.order_by("-pk").values_list("connection__user_id", "nonce", "looking")
    )
    # The earliest socket of each user comes last, so that its nonce is the one kept.
    nonces = {user_id: nonce for user_id, nonce, _ in sockets}
    looking = {user_id for user_id, _, is_looking in sockets if is_looking}
    shares_deals = table.policy.shares_deals
    for seat in seats:
        # A page in the background will not do for somebody who waits to be called.
        is_on_call = table.paused_at or (table.is_waiting and seat.on_call_until)
        is_here = seat.user_id is None or seat.user_id in (looking if is_on_call else nonces)
        if is_here == (seat.away_since is None):
            continue
        seat.away_since = None if is_here else timezone.now()
        if is_here and seat.nonce is None:
            seat.nonce = nonces[seat.user_id] if seat.user_id and not shares_deals else ""
        if is_here and seat.user_id and not seat.handed_over:
            # A computer that stood in gives the seat back.
            seat.level = ""
            # A seat on a deal set that was given aside stays aside.
            if seat.aside and table.has_game and not (table.paused_at or shares_deals):
                pauses.hold_again(seat)
        seat.save(update_fields=["away_since", "nonce", "level"])
