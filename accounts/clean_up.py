"""The steps of the clean-up that remove what is no longer needed about people."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q

from accounts import failures
from accounts.addresses import unconfirmed
from accounts.models import (
    EndedRequest,
    KeptSanction,
    OutgoingMail,
    OutgoingNotice,
    PushSubscription,
)
from accounts.push import subscriptions
from accounts.relations import REQUESTS_REMEMBERED


def delete_ended_logins(now: datetime) -> None:
    Session.objects.filter(expire_date__lt=now).delete()
    logins = Session.objects.filter(session_key=OuterRef("session_key"))
    PushSubscription.objects.filter(~Exists(logins)).delete()


def delete_old_mail(now: datetime) -> None:
    waiting = Q(due_at__isnull=False, site_url=settings.SITE_URL)
    OutgoingMail.objects.filter(~waiting, changed_at__lt=now - timedelta(days=1)).delete()


def delete_old_notices(now: datetime) -> None:
    OutgoingNotice.objects.filter(expires_at__lt=now - timedelta(hours=1)).delete()


def delete_ended_sanctions(now: datetime) -> None:
    KeptSanction.objects.filter(until__lt=now).delete()


def delete_old_requests(now: datetime) -> None:
    EndedRequest.objects.filter(ended_at__lt=now - REQUESTS_REMEMBERED).delete()


STEPS = (
    delete_ended_logins,
    delete_old_mail,
    delete_old_notices,
    delete_ended_sanctions,
    delete_old_requests,
    subscriptions.drop_outdated,
    unconfirmed.expire_old_accounts,
    failures.forget_old,
)
