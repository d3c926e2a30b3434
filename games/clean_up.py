"""The steps of the clean-up that concern tables, games and rankings."""

from datetime import datetime, timedelta

from django.conf import settings

from accounts import failures, long_work
from games.absences import pausing
from games.gatherings import links
from games.gatherings.circles import Circle
from games.models import Admission, ChatLine, Claim, Gathering
from games.ranking import boards


def chat_kept_since(now: datetime) -> datetime:
    return now - timedelta(days=settings.CHINCHON_CHAT_DAYS)


def delete_old_chat(now: datetime) -> None:
    long_work.delete(ChatLine.objects.filter(said_at__lt=chat_kept_since(now)))


def delete_old_admissions(now: datetime) -> None:
    """A removal and a replaced link are kept for as long as their gathering goes on."""
    yesterday = now - timedelta(days=1)
    long_work.delete(
        Admission.objects.filter(until__lt=yesterday, user__isnull=False, removed=False)
    )
    idle = Gathering.objects.filter(pk__in=Admission.objects.values("gathering"))
    idle = idle.exclude(pk__in=links.lasting(now)).exclude(tables__created_at__gt=yesterday)
    failures.for_each(_forget_gathering, idle.values_list("pk", flat=True), now)


def _forget_gathering(gathering_id: int, now: datetime) -> None:
    # The link of one of a club's gatherings leads to its others too.
    circle = Circle.of(Gathering(pk=gathering_id))
    if not links.lasting(now).filter(pk__in=circle.gatherings).exists():
        Admission.objects.filter(gathering=gathering_id).delete()


def delete_old_claims(now: datetime) -> None:
    long_work.delete(Claim.objects.filter(ends_at__lt=now))


STEPS = (
    delete_old_chat,
    delete_old_admissions,
    delete_old_claims,
    boards.refresh_with_time,
    pausing.end_forgotten_games,
)
