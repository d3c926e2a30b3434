"""Making a challenge, and the times at which it closes."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from competitions.challenges.refusals import TooManyChallenges
from competitions.models import Challenge
from games.models import DealSet
from games.tables import deal_sets

TIME_TO_FINISH = timedelta(hours=1)
"""For a game that was begun just before its challenge closed."""
LINK_LIFETIME = timedelta(days=7)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def end_of(day: date) -> datetime:
    # In UTC, since an hour added to a local time is none or two when the clocks change.
    midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
    return midnight.astimezone(UTC)


def has_ended(day: date) -> bool:
    return end_of(day) + TIME_TO_FINISH <= timezone.now()


def daily(day: date) -> Challenge:
    """The sweep makes today's. Any other is made by whoever first plays it."""
    stored = Challenge.objects.select_related("deal_set").filter(day=day)
    try:
        return stored.first() or _make(end_of(day), is_public=True, day=day)
    except IntegrityError:
        return stored.get()


def make_todays(now: datetime) -> None:
    """Before anybody plays, so that its page shows the seal of its deals."""
    if cache.add(f"daily-made:{today()}", True, timeout=60):
        daily(today())


def preview_of(day: date) -> Challenge:
    """Never saved: it lets a page describe a day's challenge that nobody has made yet."""
    deals = DealSet(revealed_at=end_of(day) + TIME_TO_FINISH)
    return Challenge(day=day, deal_set=deals, open_until=end_of(day))


@transaction.atomic
def among_friends(creator: User, preset: str) -> Challenge:
    deal_sets.lock_players([creator])
    now = timezone.now()
    recent = creator.challenges_made.filter(created_at__gt=now - timedelta(days=1))
    if recent.count() >= settings.CHINCHON_CHALLENGES_A_DAY:
        raise TooManyChallenges
    return _make(now + LINK_LIFETIME, is_public=False, creator=creator, preset=preset)


@transaction.atomic
def _make(open_until: datetime, *, is_public: bool, **fields: Any) -> Challenge:
    deals = DealSet.objects.create(revealed_at=open_until + TIME_TO_FINISH, is_public=is_public)
    return Challenge.objects.create(deal_set=deals, open_until=open_until, **fields)


def forget_unplayed(now: datetime) -> None:
    """Closed challenges among friends of which no game is left."""
    closed = DealSet.objects.filter(challenge__isnull=False, challenge__day=None)
    closed.filter(revealed_at__lt=now - LINK_LIFETIME, tables=None).delete()
