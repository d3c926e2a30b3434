"""How many played, how many games began, and how many registered, on each of the last days."""

from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.models import Seat, Table

DAYS = 30
TITLES = (_("Players"), _("Games"), _("Sign-ups"))
EARLIER_DAYS_KEPT_SECONDS = 3600

Counts = list[dict[date, int]]
"""For each of the titles."""


class Bar(NamedTuple):
    day: date
    value: int
    height: int
    """In percent of the highest."""


class Series(NamedTuple):
    title: StrOrPromise
    bars: list[Bar]
    most: int


def last_days() -> list[Series]:
    today = timezone.localdate()
    days = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    key, kept = f"activity:{today}", EARLIER_DAYS_KEPT_SECONDS
    earlier = cache.get_or_set(key, lambda: _counts(days[0], today), kept) or []
    todays = _counts(today, today + timedelta(days=1))
    return [
        _series(title, days, before | now)
        for title, before, now in zip(TITLES, earlier, todays, strict=True)
    ]


def _series(title: StrOrPromise, days: list[date], counts: dict[date, int]) -> Series:
    most = max(counts.values(), default=0)
    values = [(day, counts.get(day, 0)) for day in days]
    bars = [Bar(day, count, count and max(2, 100 * count // most)) for day, count in values]
    return Series(title, bars, most)


def _counts(first: date, after: date) -> Counts:
    """A game counts on the day that its table was opened. Bots are no players."""
    since, until = (timezone.make_aware(datetime.combine(day, time())) for day in (first, after))

    def by_day(rows: QuerySet[Any], moment: str, counted: str) -> dict[date, int]:
        within = rows.filter(**{f"{moment}__gte": since, f"{moment}__lt": until})
        days = within.values_list(TruncDate(moment)).annotate(Count(counted, distinct=True))
        return dict(days.order_by())

    seats = Seat.objects.filter(started_at__isnull=False, user__isnull=False, user__owner=None)
    games = Table.objects.filter(status__in=[Table.Status.PLAYING, Table.Status.OVER])
    return [
        by_day(seats, "table__created_at", "user"),
        by_day(games, "created_at", "pk"),
        by_day(User.objects.filter(is_guest=False, owner=None), "date_joined", "pk"),
    ]
