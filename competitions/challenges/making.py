"""Making a challenge, and the times at which it closes."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from competitions.challenges.refusals import TooManyChallenges
from competitions.models import Challenge
from games.engine.house_rules import PRESETS
from games.models import DealSet
from games.tables import deal_sets

TIME_TO_FINISH = timedelta(hours=1)
"""For a game that was begun just before its challenge closed."""
LINK_LIFETIME = timedelta(days=7)
ZONES = {
    "traditional": "Europe/Madrid",
    "argentina": "America/Argentina/Buenos_Aires",
    "conga": "America/Montevideo",
}
"""Where a preset's day ends. That of the standard one is the site's."""


def _zone_of(preset: str) -> ZoneInfo:
    return ZoneInfo(ZONES.get(preset, settings.TIME_ZONE))


def today(preset: str = "standard") -> date:
    return timezone.localdate(timezone=_zone_of(preset))


def earliest_today() -> date:
    """The earliest day of which some preset's challenge is still open."""
    return min(map(today, PRESETS))


def end_of(day: date, preset: str = "standard") -> datetime:
    # In UTC, since an hour added to a local time is none or two when the clocks change.
    return datetime.combine(day + timedelta(days=1), time(), _zone_of(preset)).astimezone(UTC)


def stored_daily(day: date, preset: str) -> Challenge | None:
    return Challenge.objects.select_related("deal_set").filter(day=day, preset=preset).first()


def daily(day: date, preset: str = "standard") -> Challenge:
    """The sweep makes today's. Any other is made by whoever first plays it."""
    try:
        return stored_daily(day, preset) or _make(
            end_of(day, preset), is_public=True, day=day, preset=preset
        )
    except IntegrityError:
        return Challenge.objects.get(day=day, preset=preset)


def make_todays(now: datetime) -> None:
    """Before anybody plays, so that their pages show the seals of their deals."""
    days = {preset: today(preset) for preset in PRESETS}
    if cache.add(f"daily-made:{'_'.join(map(str, days.values()))}", True, timeout=60):
        for preset, day in days.items():
            daily(day, preset)


def preview_of(day: date, preset: str) -> Challenge:
    """Never saved: it lets a page describe a day's challenge that nobody has made yet."""
    end = end_of(day, preset)
    deals = DealSet(revealed_at=end + TIME_TO_FINISH)
    return Challenge(day=day, preset=preset, deal_set=deals, open_until=end)


@transaction.atomic
def among_friends(creator: User, preset: str, **house_rules: str) -> Challenge:
    deal_sets.lock_players([creator])
    now = timezone.now()
    recent = creator.challenges_made.filter(created_at__gt=now - timedelta(days=1))
    if recent.count() >= settings.CHINCHON_CHALLENGES_A_DAY:
        raise TooManyChallenges
    rules = {"preset": preset, "house_rules": house_rules}
    return _make(now + LINK_LIFETIME, is_public=False, creator=creator, **rules)


@transaction.atomic
def _make(open_until: datetime, *, is_public: bool, **fields: Any) -> Challenge:
    deals = DealSet.objects.create(revealed_at=open_until + TIME_TO_FINISH, is_public=is_public)
    return Challenge.objects.create(deal_set=deals, open_until=open_until, **fields)


def forget_unplayed(now: datetime) -> None:
    """Closed challenges among friends of which no game is left."""
    closed = DealSet.objects.filter(challenge__isnull=False, challenge__day=None)
    closed.filter(revealed_at__lt=now - LINK_LIFETIME, tables=None).delete()
