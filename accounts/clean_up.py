"""The steps of the clean-up that remove what is no longer needed about people."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q

from accounts import failures, long_work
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
    long_work.delete(Session.objects.filter(expire_date__lt=now))
    logins = Session.objects.filter(session_key=OuterRef("session_key"))
    long_work.delete(PushSubscription.objects.filter(~Exists(logins)))


def delete_old_mail(now: datetime) -> None:
    waiting = Q(due_at__isnull=False, site_url=settings.SITE_URL)
    long_work.delete(OutgoingMail.objects.filter(~waiting, changed_at__lt=now - timedelta(days=1)))


def delete_old_notices(now: datetime) -> None:
    """They are kept for a day, since some kinds are limited to so many a day."""
    long_work.delete(OutgoingNotice.objects.filter(expires_at__lt=now - timedelta(days=1)))


def delete_ended_sanctions(now: datetime) -> None:
    long_work.delete(KeptSanction.objects.filter(until__lt=now))


def delete_old_requests(now: datetime) -> None:
    long_work.delete(EndedRequest.objects.filter(ended_at__lt=now - REQUESTS_REMEMBERED))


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
