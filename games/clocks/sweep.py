"""The sweep runs every second and acts on passed deadlines. It may be late, doubled or lost."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q
from django.utils import timezone

from accounts import failures
from accounts.models import WebProcess
from accounts.presence import DEAD_AFTER, tell_followers
from broadcast.database_threads import CONNECTION_ERRORS
from games.absences.pausing import settle_calls
from games.announcements import revise
from games.clocks.absent_players import (
    free_deserted_seats,
    release_lapsed_holds,
    replace_absent_hosts,
)
from games.computers import turns
from games.engine.coming_back import awaited
from games.engine.moves import By, Kind, Move
from games.engine.timeouts import timeout_moves
from games.models import Attendance, Game, Seat, SweepMark, Table
from games.models.tables import NO_CLOCK, TURN_SECONDS
from games.play import deadlines, log, pauses, results
from games.play.positions import Position, position_of, with_present_rounds
from games.tables.lock import changing
from games.tables.takeover import take_over_deserted_seats

HANDOVER = timedelta(seconds=20)
"""How long the players of a stopped or restarted process may queue to get in, and count as here."""
UNCLOCKED_A_SWEEP = 20
"""All of a day's unfinished challenges fall due at once, and must not hold up the clocks."""


def sweep() -> None:
    now = timezone.now()
    web = WebProcess.objects.aggregate(last_beat=Max("beat_at"), last_return=Max("alive_since"))
    if web["last_beat"] is None or web["last_beat"] < now - DEAD_AFTER:
        return
    mark = SweepMark.objects.first()
    if mark is None or mark.swept_at < now - DEAD_AFTER or mark.last_return < web["last_return"]:
        give_full_time_again(now)
    lateness = mark.lateness if mark else 0
    SweepMark(pk=1, swept_at=now, last_return=web["last_return"], lateness=lateness).save()
    _forget_silent_processes(now, web["last_return"])

    # Time a turn out only if its players' web processes were alive when its time ran out.
    due_by = min(now, web["last_beat"] + deadlines.grace())
    cut_off = Attendance.objects.filter(
        Q(connection__process__beat_at__lt=OuterRef("deadline") - deadlines.grace())
        | Q(connection__process__alive_since__gt=web["last_return"])
        | Q(connection__process__stopping=True),
        table_id=OuterRef("pk"),
    )
    due = Game.objects.filter(~Exists(cut_off), deadline__lte=due_by).order_by("deadline")
    clocked = with_present_rounds(due.exclude(table__seconds=NO_CLOCK))
    if delays := [_time_out(game, due_by) for game in clocked]:
        SweepMark.objects.update(lateness=max(delays).total_seconds())
    # The latest first, so that a lapsed offer to come back does not wait behind those.
    unclocked = due.filter(table__seconds=NO_CLOCK).reverse()[:UNCLOCKED_A_SWEEP]
    for game in with_present_rounds(unclocked):
        _time_out(game, due_by)
    steps = (
        release_lapsed_holds,
        replace_absent_hosts,
        free_deserted_seats,
        take_over_deserted_seats,
        settle_calls,
    )
    failures.run_steps(steps, now)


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


def _forget_silent_processes(now: datetime, last_return: datetime) -> None:
    """Removes dead web processes, and gives their players time to connect to another."""
    silent = WebProcess.objects.filter(beat_at__lt=now - DEAD_AFTER)
    if last_return > now - HANDOVER:
        # All their players knock at once at the process that has come back, and some must wait.
        silent = silent.exclude(beat_at__lt=last_return)
    for process in silent.exclude(stopping=True, beat_at__gte=now - HANDOVER):
        attended = Attendance.objects.filter(connection__process=process)
        table_ids = set(attended.values_list("table_id", flat=True))
        give_full_time_again(now, Q(pk__in=table_ids))
        for table_id in table_ids:
            with changing(table_id):
                attended.filter(table_id=table_id).delete()
        users = list(process.connections.values_list("user", flat=True))
        process.delete()
        tell_followers(*users)


def _time_out(game: Game, due_by: datetime) -> timedelta:
    """Plays the overdue moves, and gives how long after the deadline that happened."""
    try:
        # A computer is late only if its worker is, so its own move is made here.
        for seat in game.table.seats.all():
            if seat.level and game.awaited >> seat.number & 1:
                turns.play(game.pk, seat.number)
        position = position_of(game)
        if _is_idle(position) and game.table.policy.may_pause:
            _pause_if_still_due(game.pk, due_by)
        elif _is_idle(position) and game.table.policy.is_assigned:
            log.play(position, _forfeits, due_by=due_by)
        else:
            log.play(position, _overdue_moves, due_by=due_by)
    except CONNECTION_ERRORS:
        raise
    except Exception as error:
        failures.note(_time_out, game.pk, error)
        _back_off(game.pk)
    return timezone.now() - (game.deadline or due_by)


def _is_idle(position: Position) -> bool:
    """Whether an overdue game has no turn to time out, since it has no clock."""
    return position.seconds == NO_CLOCK and not deadlines.waits_only_for_the_out(position.state)


def _pause_if_still_due(game_id: int, due_by: datetime) -> None:
    with changing(game_id) as table:
        if Game.objects.select_for_update().filter(pk=game_id, deadline__lte=due_by).exists():
            pauses.pause(table, None)


def _forfeits(position: Position) -> list[Move]:
    """A stopped game is a draw, so whoever keeps a tournament waiting must lose instead."""
    state = position.state
    silent = [seat for seat in awaited(state) if seat in state.seats_in]
    if not silent or len(silent) == len(state.seats_in):
        return _overdue_moves(position)
    return [Move(Kind.FORFEIT, seat, by=By.CLOCK) for seat in silent]


def _overdue_moves(position: Position) -> list[Move]:
    return [Move(Kind.ABORT, by=By.CLOCK)] if _is_idle(position) else timeout_moves(position.state)


@transaction.atomic
def _back_off(game_id: int) -> None:
    revise(game_id)
    count = Game.objects.get(pk=game_id).failures + 1
    retry_at = timezone.now() + timedelta(seconds=2**count)
    running = Game.objects.filter(pk=game_id, deadline__isnull=False)
    if (
        running.update(failures=F("failures") + 1, deadline=retry_at)
        and count >= results.MOST_FAILURES
    ):
        results.give_up(game_id)
