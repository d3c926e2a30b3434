"""The steps of the clean-up that concern tables, games and rankings."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q

from games.absences import pausing
from games.models import Admission, ChatLine, SeatClaim, Table
from games.ranking import boards


def chat_kept_since(now: datetime) -> datetime:
    return now - timedelta(days=settings.CHINCHON_CHAT_DAYS)


def delete_old_chat(now: datetime) -> None:
    ChatLine.objects.filter(said_at__lt=chat_kept_since(now)).delete()


def delete_old_admissions(now: datetime) -> None:
    yesterday, admissions = now - timedelta(days=1), Admission.objects.all()
    admissions.filter(until__lt=yesterday).exclude(table__status=Table.Status.WAITING).delete()
    # A private table's link has no end of its own, and leads its players to their rematches too.
    is_old = Q(table__game__finished_at__lt=chat_kept_since(now))
    links = admissions.filter(user=None, table__created_at__lt=yesterday)
    links.filter(is_old | Q(table__status=Table.Status.CANCELLED)).delete()


def delete_old_claims(now: datetime) -> None:
    SeatClaim.objects.filter(made_at__lt=now - timedelta(days=1)).delete()


STEPS = (
    delete_old_chat,
    delete_old_admissions,
    delete_old_claims,
    boards.refresh_with_time,
    pausing.end_forgotten_games,
)
