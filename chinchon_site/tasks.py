"""Periodic tasks: the clean-up, and the probe of the queues. Their names are stored in Redis."""

from datetime import datetime, timedelta

from celery import shared_task
from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from accounts.models import BannedAddress, EndedRequest, OutgoingMail, User
from accounts.relations import REQUESTS_REMEMBERED
from chinchon_site.monitoring import queue_probe
from games.models import ChatLine, Invitee, Table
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
    BannedAddress.objects.filter(until__lt=now).delete()
    EndedRequest.objects.filter(ended_at__lt=now - REQUESTS_REMEMBERED).delete()
    OutgoingMail.objects.filter(due_at=None, changed_at__lt=yesterday).delete()
    boards.refresh_with_time()
    _forget_old_guests(now - timedelta(days=settings.CHINCHON_GUEST_DAYS))


@transaction.atomic
def _forget_old_guests(last_seen: datetime) -> None:
    old = User.objects.filter(is_guest=True, last_login__lt=last_seen)
    idle = old.exclude(seats__started_at__gte=last_seen).exclude(seats__active=True)
    ids = list(idle.values_list("pk", flat=True)[:500])
    # A guest only ever sits at tables of their own, with computers.
    Table.objects.filter(host__in=ids).delete()
    User.objects.filter(pk__in=ids).delete()
