"""Players whose web process has stopped, died or stands still. Their clocks wait for them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from accounts import presence
from accounts.models import WebProcess
from broadcast.batches import LARGEST_BATCH
from games.models import Attendance, Game, Seat, Table
from games.models.tables import TURN_SECONDS
from games.play import deadlines
from games.tables import attendance

LONGEST_RETRY = timedelta(seconds=15)
"""A browser that is still open notices a silent socket, and knocks again, within this time."""


def give_full_time_again(now: datetime, games: Q | None = None) -> None:
    running = Game.objects.filter(games or Q(), deadline__isnull=False)
    for seconds in set(running.values_list("table__seconds", flat=True).distinct()):
        # A game without a clock gets the longest turn's time, and not another whole day.
        deadline = now + deadlines.turn_time(seconds or max(TURN_SECONDS))
        # With a join, a game that ended while this waited for its row would get a deadline.
        is_of_that_time = Exists(Table.objects.filter(pk=OuterRef("pk"), seconds=seconds))
        running.filter(is_of_that_time, deadline__lt=deadline).update(deadline=deadline)
    if games is None:
        Seat.objects.filter(active=True, away_since__isnull=False).update(away_since=now)


def wait_for_players(gone: WebProcess, living: Sequence[WebProcess], now: datetime) -> None:
    """Until all are back, or until every browser has had its chance and no more of them come."""
    attended = Attendance.objects.filter(connection__process=gone)
    at_its_tables = Q(pk__in=attended.values("table"))
    missing = _missing_from(gone, living)
    if missing != gone.missing:
        gone.missing, gone.awaited_since = missing, now
        WebProcess.objects.filter(pk=gone.pk).update(missing=missing, awaited_since=now)
    since = max(gone.beat_at, gone.awaited_since or now, *(each.alive_since for each in living))
    # A queue holds `served_until` back, so the wait lasts as long as the queue does.
    if missing and min(each.served_until for each in living) < since + LONGEST_RETRY:
        give_full_time_again(now, at_its_tables & Q(deadline__lte=now + deadlines.grace()))
    elif WebProcess.objects.filter(pk=gone.pk, beat_at=gone.beat_at).update(stopping=True):
        give_full_time_again(now, at_its_tables)
        _forget(gone)


def _missing_from(gone: WebProcess, living: Sequence[WebProcess]) -> int:
    def players_on(*processes: WebProcess) -> set[tuple[int, int]]:
        there = Attendance.objects.filter(connection__process__in=processes)
        return set(there.exclude(connection__user=None).values_list("table", "connection__user"))

    return len(players_on(gone) - players_on(*living))


def _forget(gone: WebProcess) -> None:
    attended = Attendance.objects.filter(connection__process=gone).order_by("table")
    while departures := list(attended.values_list("table", "connection")[:LARGEST_BATCH]):
        attendance.depart(departures)
    users = set(gone.connections.values_list("user", flat=True))
    gone.delete()
    presence.tell_followers(*users - presence.online_among(users))
