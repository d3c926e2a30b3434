"""Pausing a game and resuming it. A paused game has no deadline, and its seats are set aside."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.push import outbox
from games.announcements import revise
from games.models import Game, Seat, Table
from games.models.kinds import Kind
from games.play import deadlines
from games.play.positions import BrokenLog, read_position
from games.play.results import give_up, nudge_players

CALL_LIFETIME = timedelta(minutes=30)
"""How long a player's wish to resume waits for the others."""


def pause(table: Table, seat: int | None) -> None:
    """For a locked table. If it is paused already, a wish to resume is withdrawn."""
    if Game.objects.filter(pk=table.pk, deadline__isnull=False).update(deadline=None):
        table.paused_at, table.paused_by = timezone.now(), seat
        table.seats.update(aside=True)
    table.called_at = table.called_by = None
    table.save(update_fields=["paused_at", "paused_by", "called_at", "called_by"])
    outbox.withdraw(table.code)
    nudge_players(table.pk)


def needed_to_resume(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.user_id and seat.active and not seat.level]


def busy_elsewhere(seats: Sequence[Seat]) -> set[int | None]:
    """Those of a paused game's players whose other table keeps them from it."""
    people = [seat.user_id for seat in seats if seat.user_id]
    # A game against computers can be played beside any other.
    if len(people) == 1:
        return set()
    held = Seat.objects.held().filter(user__in=people).exclude(pk__in=_practising(people))
    return set(held.values_list("user_id", flat=True))


def may_resume(table: Table, seats: Sequence[Seat]) -> bool:
    if not any(seat.user_id and seat.active and not seat.handed_over for seat in seats):
        # Only computers are left, and nobody could ask.
        return True
    needed = needed_to_resume(seats)
    if not (table.called_at and needed) or any(seat.away_since for seat in needed):
        return False
    return busy_elsewhere(seats).isdisjoint(seat.user_id for seat in needed)


def resume(table: Table, seats: Sequence[Seat]) -> None:
    """For a locked table that may resume."""
    # A change that was nested in the caller's may have ended or resumed the game.
    paused = Game.objects.filter(pk=table.pk, finished_at=None, deadline=None)
    if not paused.exists():
        return
    try:
        now, state = timezone.now(), read_position(table.pk).state
    except BrokenLog:
        give_up(table.pk)
        return
    paused.update(deadline=deadlines.fresh_deadline(state, table.seconds, now), moved_at=now)
    table.paused_at = table.called_at = table.called_by = None
    table.save(update_fields=["paused_at", "called_at", "called_by"])
    needed = needed_to_resume(seats)
    if not table.policy.is_solo:
        pause_practice([seat.user_id for seat in needed if seat.user_id])
    # A game on shared deals never holds its player's one seat.
    for seat in [] if table.policy.shares_deals else needed:
        hold_again(seat)
    outbox.withdraw(table.code)
    nudge_players(table.pk)


def hold_again(seat: Seat) -> None:
    """It stays aside if its player holds another seat."""
    with suppress(IntegrityError), transaction.atomic():
        Seat.objects.filter(pk=seat.pk).update(aside=False)


def pause_practice(user_ids: Collection[int]) -> None:
    """Pauses these players' practice games, because a table with people is ready for them."""

    def pause_each() -> None:
        for table_id, number in seats:
            with transaction.atomic():
                revise(table_id)
                pause(Table.objects.get(pk=table_id), number)

    if seats := list(_practising(user_ids).values_list("table_id", "number")):
        _practising(user_ids).update(aside=True)
        # Only after the commit, since these locks would be taken in no fixed order.
        transaction.on_commit(pause_each)


def _practising(user_ids: Collection[int]) -> QuerySet[Seat]:
    running = Seat.objects.in_play().filter(user__in=user_ids, table__game__deadline__isnull=False)
    return running.filter(table__kind=Kind.PRACTICE)
