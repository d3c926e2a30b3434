"""Which games a worker measures: the reported players', and a sample of other players'."""

from datetime import datetime, timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts import failures, long_work, presence
from accounts.models import User
from games.after_game.finished import log_of
from games.models import Seat, Table
from games.models.kinds import kinds_that
from lobby.evidence.measuring import measure
from lobby.models import Conduct, Report

GAMES = 20
"""A player's latest."""
SAMPLE_PLAYERS = 20
FEWEST_GAMES_IN_THE_SAMPLE = 5
KEPT_FOR = timedelta(days=30)
GAMES_AT_A_TIME = 5
"""Then reviews and rankings get the worker."""


def _counting() -> QuerySet[Seat]:
    """A running game never counts, and nor does practice, where hints are allowed."""
    seats = Seat.objects.filter(table__status=Table.Status.OVER, started_at__isnull=False)
    return seats.exclude(table__kind__in=kinds_that("gives_hints"))


def latest_seats(user_id: int) -> QuerySet[Seat]:
    return _counting().filter(user=user_id).order_by("-started_at")[:GAMES]


def reported() -> QuerySet[User]:
    open_reports = Report.objects.filter(is_open=True, accused__isnull=False)
    return User.objects.filter(pk__in=open_reports.values("accused"))


def sample() -> QuerySet[Conduct]:
    """Those who are reported or banned would shift the usual range."""
    rows = Conduct.objects.filter(is_sample=True).exclude(seat__user__in=reported())
    return rows.exclude(seat__user__banned_until__gt=timezone.now())


def plan(now: datetime) -> None:
    """Notes the games that are still to be measured."""
    if not (accused := list(reported().values_list("pk", flat=True))):
        return
    for user_id in accused:
        seats = latest_seats(user_id).values_list("pk", flat=True)
        Conduct.objects.bulk_create((Conduct(seat_id=pk) for pk in seats), ignore_conflicts=True)
    sampled = set(sample().values_list("seat__user", flat=True).distinct())
    recent = _counting().filter(
        table__created_at__gt=now - KEPT_FOR, user__is_active=True, user__owner=None
    )
    others = recent.exclude(user__in={*accused, *sampled}).exclude(user__banned_until__gt=now)
    regulars = others.values("user").annotate(games=Count("pk"))
    regulars = regulars.filter(games__gte=FEWEST_GAMES_IN_THE_SAMPLE).order_by("?")
    for row in regulars[: max(0, SAMPLE_PLAYERS - len(sampled))]:
        seats = latest_seats(row["user"]).values_list("pk", flat=True)
        Conduct.objects.bulk_create(
            (Conduct(seat_id=pk, is_sample=True) for pk in seats),
            update_conflicts=True,
            unique_fields=["seat"],
            update_fields=["is_sample"],
        )


def waiting() -> QuerySet[Conduct]:
    return Conduct.objects.filter(move_ms__isnull=True)


def study_some() -> bool:
    """True if it got on, and more is waiting."""
    if presence.is_site_full():
        return False
    ids = list(waiting().order_by("is_sample", "-pk").values_list("pk", flat=True))
    failures.for_each(_study, ids, most=GAMES_AT_A_TIME)
    return 0 < waiting().count() != len(ids)


def _study(seat_id: int) -> None:
    seat = Seat.objects.select_related("table__game").get(pk=seat_id)
    times = list(seat.table.game.moves.order_by("seq").values_list("played_at", flat=True))
    measures = measure(*log_of(seat.table), times, seat.number)
    Conduct.objects.filter(pk=seat_id).update(**measures._asdict())


def forget_old(now: datetime) -> None:
    old = Conduct.objects.filter(made_at__lt=now - KEPT_FOR)
    long_work.delete(old.exclude(seat__user__in=reported()))
