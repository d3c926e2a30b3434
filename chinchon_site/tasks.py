"""Housekeeping."""

from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from accounts.models import BannedAddress
from games.models import ChatLine, Guest, Table
from games.ranking import boards
from lobby.models import Invitation, Report


@shared_task
def clean_up() -> None:
    now = timezone.now()
    yesterday, too_old = now - timedelta(days=1), now - timedelta(days=settings.CHINCHON_CHAT_DAYS)
    call_command("clearsessions")
    ChatLine.objects.filter(said_at__lt=too_old).delete()
    Report.objects.filter(is_open=False, made_at__lt=too_old).delete()
    Invitation.objects.filter(expires_at__lt=yesterday).delete()
    Guest.objects.filter(until__lt=yesterday).exclude(table__status=Table.Status.WAITING).delete()
    BannedAddress.objects.filter(until__lt=now).delete()
    boards.refresh_with_time()
