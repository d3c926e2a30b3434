"""A player pauses the game, or asks to resume it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import failures
from accounts.models import User
from accounts.push.outbox import Kind as NoticeKind
from games.engine.moves import By, Kind, Move
from games.engine.refusals import NotInTheGame, WrongPhase
from games.models import Seat, Table
from games.play import log, pauses
from games.play.move_requests import MoveRequest
from games.play.results import nudge_players
from games.tables import notices, seating
from games.tables.lock import changing
from games.wording import refusals


def kept_for() -> timedelta:
    return timedelta(days=settings.CHINCHON_PAUSE_DAYS)


@contextmanager
def casual_game(table_id: int, user: User) -> Iterator[tuple[Table, Seat]]:
    """Yields the locked table and the seat of a player who is in its game."""
    with changing(table_id) as table:
        if not table.has_game:
            raise refusals.NotStarted
        if table.status == Table.Status.OVER:
            raise refusals.AgainstTheRules(WrongPhase())
        if table.policy.is_assigned:
            raise refusals.NoPauseInATournament
        if not table.policy.may_pause:
            raise refusals.NoPauseOnSharedDeals if table.is_contest else refusals.NotCasual
        if not (seat := table.seats.in_play().filter(user=user).first()):
            raise refusals.AgainstTheRules(NotInTheGame())
        # Whoever acts is back, so a computer that stood in gives the seat back.
        table.seats.filter(pk=seat.pk).update(level="")
        yield table, seat


def pause(table_id: int, user: User) -> None:
    with casual_game(table_id, user) as (table, seat):
        pauses.pause(table, seat.number)


def ask_to_resume(table_id: int, user: User, *, leave_other: bool = False) -> None:
    """The game resumes once the others are there too. Those who are not are called."""
    with seating.moving_to(Table(pk=table_id), user), casual_game(table_id, user) as (table, seat):
        if not table.paused_at:
            return
        seats = list(table.seats.all())
        if user.pk in pauses.busy_elsewhere(seats) and (other := seating.active_table(user)):
            if not leave_other:
                raise refusals.SeatedElsewhere(other)
            seating.leave_table(other, user)
        table.called_at, table.called_by = table.called_at or timezone.now(), seat.number
        table.save(update_fields=["called_at", "called_by"])
        others = table.seats.in_play().exclude(user=user).values_list("user", flat=True)
        text = format_lazy(_("{name} wants to go on with your paused game."), name=user.name)
        notices.tell(others, table, NoticeKind.RESUMING, table.called_at.timestamp(), text)
        nudge_players(table.pk)


def resign(table_id: int, seat: int) -> None:
    """From a paused game, which may then have nobody left to wait for."""
    with changing(table_id):
        log.leave_or_give_up(table_id, MoveRequest(Move(Kind.RESIGN, seat)))


def settle_calls(now: datetime) -> None:
    """Ends old calls, and resumes a game whose last player has become free at another table."""
    called = Table.objects.filter(called_at__isnull=False)
    failures.for_each(_settle_call, called.values_list("pk", flat=True), now)


def _settle_call(table_id: int, now: datetime) -> None:
    table = Table.objects.get(pk=table_id)
    lapsed = Table.objects.filter(pk=table_id, called_at__lte=now - pauses.CALL_LIFETIME)
    has_lapsed = table.called_at and table.called_at <= now - pauses.CALL_LIFETIME
    if has_lapsed or pauses.may_resume(table, list(table.seats.all())):
        with changing(table_id) as locked:
            if lapsed.exists():
                pauses.pause(locked, None)


def end_forgotten_games(now: datetime) -> None:
    forgotten = Table.objects.filter(status=Table.Status.PLAYING, paused_at__lte=now - kept_for())
    failures.for_each(_abort, forgotten.values_list("pk", flat=True), forgotten)


def _abort(table_id: int, if_among: QuerySet[Table]) -> None:
    with changing(table_id):
        if if_among.filter(pk=table_id).exists():
            log.leave_or_give_up(table_id, lambda _: [Move(Kind.ABORT, by=By.CLOCK)])
