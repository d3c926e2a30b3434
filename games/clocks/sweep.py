"""The sweep runs every second and acts on passed deadlines. It may be late, doubled or lost."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts import failures
from accounts.models import WebProcess
from accounts.presence import DEAD_AFTER, REST_SECONDS, living_processes
from broadcast.database_threads import CONNECTION_ERRORS
from games.absences.pausing import settle_calls
from games.announcements import revise
from games.clocks import stranded
from games.clocks.absent_players import (
    free_deserted_seats,
    release_lapsed_holds,
    replace_absent_hosts,
)
from games.computers import turns
from games.engine.coming_back import awaited
from games.engine.moves import By, Kind, Move
from games.engine.timeouts import timeout_moves
from games.models import Attendance, Game, Seat, SweepMark
from games.models.tables import NO_CLOCK
from games.play import deadlines, log, pauses, results
from games.play.positions import Logged, Position, position_of, present_rounds
from games.tables import capacity
from games.tables.lock import changing, settle
from games.tables.takeover import take_over_deserted_seats

UNCLOCKED_A_SWEEP = 20
"""All of a day's unfinished challenges fall due at once, and must not hold up the clocks."""
BEGUN_A_SWEEP = 10
"""Of the games that waited for room. Their load shows only after a few seconds."""


def sweep() -> None:
    now, processes = timezone.now(), list(WebProcess.objects.all())
    living = [each for each in processes if each.beat_at >= now - DEAD_AFTER and not each.stopping]
    if not living:
        return
    last_return = max(each.alive_since for each in living)
    mark = SweepMark.objects.first()
    if mark is None or mark.swept_at < now - DEAD_AFTER or mark.last_return < last_return:
        stranded.give_full_time_again(now)
    lateness = mark.lateness if mark else 0
    SweepMark(pk=1, swept_at=now, last_return=last_return, lateness=lateness).save()
    for gone in set(processes).difference(living):
        stranded.wait_for_players(gone, living, now)

    due_by = min(now, max(each.served_until for each in living) + deadlines.grace())
    if Game.objects.filter(deadline__lte=due_by).exists():
        _time_out_due_games(due_by, last_return)
    steps = (
        begin_games_that_have_room,
        release_lapsed_holds,
        replace_absent_hosts,
        free_deserted_seats,
        take_over_deserted_seats,
        settle_calls,
    )
    failures.run_steps(steps, now)


def rests() -> bool:
    """While nobody is on the site, most sweeps only leave their mark."""
    now = timezone.now()
    if now.second % REST_SECONDS == 0 or living_processes().filter(is_visited=True).exists():
        return False
    # After a gap the whole sweep must run, to give the time back.
    return bool(SweepMark.objects.filter(swept_at__gte=now - DEAD_AFTER).update(swept_at=now))


def begin_games_that_have_room(now: datetime) -> None:
    failures.for_each(
        settle, capacity.next_to_begin().values_list("pk", flat=True), most=BEGUN_A_SWEEP
    )


def _time_out_due_games(due_by: datetime, last_return: datetime) -> None:
    # A turn is lost only once its players' processes have served all that came in time.
    cut_off = Attendance.objects.filter(
        Q(connection__process__served_until__lt=OuterRef("deadline") - deadlines.grace())
        | Q(connection__process__alive_since__gt=last_return)
        | Q(connection__process__stopping=True),
        table_id=OuterRef("pk"),
    )
    due = Game.objects.filter(~Exists(cut_off), deadline__lte=due_by).order_by("deadline")
    due = due.select_related("table__deal_set")
    clocked = list(due.exclude(table__seconds=NO_CLOCK))
    # The latest first, so that a lapsed offer to come back does not wait behind those.
    games = [*clocked, *due.filter(table__seconds=NO_CLOCK).reverse()[:UNCLOCKED_A_SWEEP]]
    seats, rounds = Seat.objects.by_table(game.table for game in games), present_rounds(games)
    delays = [_time_out(game, seats[game.pk], rounds[game.pk], due_by) for game in games]
    if clocked:
        SweepMark.objects.update(lateness=max(delays[: len(clocked)]).total_seconds())


def _time_out(game: Game, seats: list[Seat], moves: list[Logged], due_by: datetime) -> timedelta:
    """Plays the overdue moves, and gives how long after the deadline that happened."""
    try:
        # A computer is late only if its worker is, so its own move is made here.
        for seat in seats:
            if seat.level and game.awaited >> seat.number & 1:
                turns.play(game.pk, seat.number)
        position = position_of(game, None, seats, moves)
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
