"""Tournaments that come again each week, and the table that their places add up to."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from accounts import failures
from accounts.models import User
from competitions.models import Entrant, Season, Tournament
from competitions.models.tournaments import Plan
from competitions.tournaments import stages
from competitions.tournaments.lock import changing_tournament
from competitions.tournaments.systems.scoring import places_by

MOST_EMPTY_WEEKS = 8
"""After so many cancelled weeks in a row, a club's season ends by itself."""


class SeasonRow(NamedTuple):
    place: int
    user: User
    points: int
    played: int
    wins: int


def plan_of(source: Plan) -> dict[str, Any]:
    return {field.attname: getattr(source, field.attname) for field in Plan._meta.fields}


def timing_of(start: datetime, zone: ZoneInfo) -> dict[str, Any]:
    local = start.astimezone(zone)
    when = {"weekday": local.weekday(), "local_time": local.time(), "time_zone": zone.key}
    return when | {"opened_until": start}


def begin_with(first: Tournament, zone: ZoneInfo) -> None:
    assert first.starts_at
    first.season = Season.objects.create(**plan_of(first), **timing_of(first.starts_at, zone))
    first.save(update_fields=["season"])


@contextmanager
def locked(week: Tournament) -> Iterator[Season | None]:
    """A season's lock comes before those of its weeks."""
    with transaction.atomic():
        yield Season.objects.select_for_update(no_key=True).filter(pk=week.season_id or 0).first()


def coming_starts(season: Season, count: int) -> list[datetime]:
    """Of the weeks that are not open yet."""
    starts = [max(filter(None, [timezone.now(), season.opened_until]))]
    for _ in range(count):
        starts.append(next_start(season, starts[-1]))
    return starts[1:]


def next_start(season: Season, after: datetime) -> datetime:
    """At the same local hour, also when the clocks have changed."""
    zone = ZoneInfo(season.time_zone)
    today = after.astimezone(zone).date()
    day = today + timedelta(days=(season.weekday - today.weekday()) % 7)
    starts = (
        datetime.combine(day + timedelta(weeks=weeks), season.local_time, zone).astimezone(UTC)
        for weeks in (0, 1)
    )
    return next(start for start in starts if start > after)


def without_a_next_week() -> QuerySet[Season]:
    open_week = Tournament.objects.filter(season=OuterRef("pk"), state=Tournament.State.OPEN)
    return Season.objects.filter(~Exists(open_week), is_on=True)


def open_next_weeks(now: datetime) -> None:
    failures.for_each(open_next_week, without_a_next_week().values_list("pk", flat=True))


@transaction.atomic
def open_next_week(season_id: int) -> None:
    list(Season.objects.filter(pk=season_id).select_for_update(no_key=True).values("pk"))
    if not (season := without_a_next_week().filter(pk=season_id).first()):
        return
    weeks = list(season.tournaments.order_by("-pk")[:MOST_EMPTY_WEEKS])
    is_deserted = (
        sum(each.state == Tournament.State.CANCELLED for each in weeks) == MOST_EMPTY_WEEKS
    )
    if season.access == Plan.Access.CLUB and (is_deserted or season.club is None):
        end(season)
        return
    # A week that was started early or cancelled is not held again.
    (season.opened_until,) = coming_starts(season, 1)
    season.save(update_fields=["opened_until"])
    season.tournaments.create(**plan_of(season), starts_at=season.opened_until)


@transaction.atomic
def end(season: Season) -> None:
    """Its next week is cancelled. One that is being played goes on, and counts."""
    Season.objects.filter(pk=season.pk).update(is_on=False, sequence=F("sequence") + 1)
    for week in season.tournaments.filter(state=Tournament.State.OPEN):
        with changing_tournament(week.pk) as week:
            if week.is_open:
                stages.cancel(week)


def table_of(season: Season) -> list[SeasonRow]:
    """A point for taking part, and one for each player placed below. Ties go by wins."""
    finished = Entrant.objects.filter(
        tournament__season=season, tournament__state=Tournament.State.OVER, place__isnull=False
    )
    entries = list(finished.select_related("user"))
    places: dict[int, list[int]] = {}
    for entry in entries:
        places.setdefault(entry.tournament_id, []).append(entry.place or 0)
    users = {entry.user.pk: entry.user for entry in entries if entry.user}
    points, played, wins = Counter[int](), Counter[int](), Counter[int]()
    for entry in entries:
        if entry.user_id and entry.place:
            points[entry.user_id] += 1 + sum(
                other > entry.place for other in places[entry.tournament_id]
            )
            played[entry.user_id] += 1
            wins[entry.user_id] += entry.place == 1
    ranked = places_by({pk: (-points[pk], -wins[pk]) for pk in users})
    return [
        SeasonRow(place, users[pk], points[pk], played[pk], wins[pk])
        for pk, place in ranked.items()
    ]
