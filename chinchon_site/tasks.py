"""Periodic tasks: the clean-up, and the probe of the queues. Their names are stored in Redis."""

from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.addresses import unconfirmed
from accounts.models import (
    BannedAddress,
    EndedRequest,
    OutgoingMail,
    OutgoingNotice,
    PushSubscription,
)
from accounts.push import subscriptions
from accounts.relations import REQUESTS_REMEMBERED
from chinchon_site.monitoring import queue_probe
from chinchon_site.privacy import old_guests
from competitions.challenges import making, results
from competitions.models import ClubReport, TournamentReport
from games.absences import pausing
from games.models import ChatLine, Invitee, SeatClaim, Table
from games.ranking import boards
from lobby.models import Invitation, Report


@shared_task
def call_the_roll() -> None:
    for queue, called in queue_probe.QUEUES.items():
        queue_probe.note_call(queue)
        answer.apply_async((queue,), queue=queue, expires=called.patience.total_seconds())


@shared_task
def answer(queue: str) -> None:
    queue_probe.note_answer(queue)


@shared_task
def clean_up() -> None:
    now = timezone.now()
    yesterday, too_old = now - timedelta(days=1), now - timedelta(days=settings.CHINCHON_CHAT_DAYS)
    call_command("clearsessions")
    ChatLine.objects.filter(said_at__lt=too_old).delete()
    Report.objects.filter(is_open=False, made_at__lt=too_old).delete()
    Invitation.objects.filter(expires_at__lt=yesterday).delete()
    Invitee.objects.filter(until__lt=yesterday).exclude(table__status=Table.Status.WAITING).delete()
    # A private table's link has no end of its own, and leads its players to their rematches too.
    done_with = Q(table__status=Table.Status.CANCELLED) | Q(table__game__finished_at__lt=too_old)
    Invitee.objects.filter(done_with, user=None, table__created_at__lt=yesterday).delete()
    BannedAddress.objects.filter(until__lt=now).delete()
    EndedRequest.objects.filter(ended_at__lt=now - REQUESTS_REMEMBERED).delete()
    waiting = Q(due_at__isnull=False, site_url=settings.SITE_URL)
    OutgoingMail.objects.filter(~waiting, changed_at__lt=yesterday).delete()
    for user in unconfirmed.expired(now):
        unconfirmed.expire(user)
    subscriptions.drop_outdated()
    boards.refresh_with_time()
    OutgoingNotice.objects.filter(expires_at__lt=now - timedelta(hours=1)).delete()
    logins = Session.objects.filter(session_key=OuterRef("session_key"))
    PushSubscription.objects.filter(~Exists(logins)).delete()
    SeatClaim.objects.filter(made_at__lt=yesterday).delete()
    ClubReport.objects.filter(is_open=False, made_at__lt=too_old).delete()
    TournamentReport.objects.filter(is_open=False, made_at__lt=too_old).delete()
    pausing.end_forgotten_games(now)
    results.read_finished(most=None)
    old_guests.forget(now)
    making.forget_unplayed(now)
