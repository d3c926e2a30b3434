"""The queue of notices. It is in the database, and each web process sends from it in threads."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone, translation
from django_stubs_ext import StrOrPromise

from accounts import retrying
from accounts.models import OutgoingNotice, PushSubscription
from broadcast.database_threads import in_database_thread, release_connection

Kind = OutgoingNotice.Kind

OPEN_TABLES_A_DAY = 3
"""How many notices of that kind a player gets at most."""
SENDERS = 8
"""So many push services must hang at once before another notice has to wait."""

_senders = ThreadPoolExecutor(SENDERS, thread_name_prefix="push")
_sending: set[asyncio.Future[None]] = set()


@dataclass(frozen=True)
class Notice:
    kind: Kind
    event: str
    about: str
    text: StrOrPromise
    path: str
    lasts: timedelta


def put(notice: Notice, user_ids: Iterable[int]) -> None:
    """Only stores it, so it is safe under a lock. An event that was told before is left out."""
    subscriptions = PushSubscription.objects.filter(user__in=user_ids).select_related("user")
    wanted = (each for each in subscriptions if notice.kind not in each.user.notices_off)
    rows = [_worded_for(each, notice) for each in wanted]
    OutgoingNotice.objects.bulk_create(rows, ignore_conflicts=True)


def _worded_for(subscription: PushSubscription, notice: Notice) -> OutgoingNotice:
    with translation.override(subscription.user.language or subscription.language):
        text = str(notice.text)
    return OutgoingNotice(
        subscription=subscription,
        kind=notice.kind,
        event=notice.event,
        about=notice.about,
        text=text,
        path=notice.path,
        expires_at=timezone.now() + notice.lasts,
    )


def waiting() -> QuerySet[OutgoingNotice]:
    return OutgoingNotice.objects.filter(due_at__isnull=False)


def withdraw(about: str, user_id: int | None = None) -> None:
    """Stops the notices about a table that have not left yet: all, or one user's."""
    notices = waiting().filter(about=about)
    (notices.filter(subscription__user=user_id) if user_id else notices).update(due_at=None)


async def keep_sending() -> None:
    while len(_sending) < SENDERS and (notice := await in_database_thread(claim)):
        _sending.add(sent := asyncio.get_running_loop().run_in_executor(_senders, send, notice))
        sent.add_done_callback(_sending.discard)


def claim() -> OutgoingNotice | None:
    """Marks it as done before it is sent: if this process dies, it is lost rather than doubled."""
    ours = PushSubscription.objects.filter(pk=OuterRef("subscription"), site_url=settings.SITE_URL)
    # No join: with one, PostgreSQL would let two processes claim the same row.
    current = OutgoingNotice.objects.filter(Exists(ours), expires_at__gt=timezone.now())
    return retrying.claim(current.select_related("subscription__user"), if_lost_retry_after=None)


def send(notice: OutgoingNotice) -> None:
    # Imported late: the library takes a third of a second to load, and most processes never push.
    from accounts.push import delivery

    try:
        release_connection()
        delivery.deliver(notice)
    except delivery.Gone:
        PushSubscription.objects.filter(pk=notice.subscription_id).delete()
    except delivery.TryLater as later:
        due_at = retrying.next_attempt_at(notice, later.seconds)
        OutgoingNotice.objects.filter(pk=notice.pk).update(due_at=due_at)
    finally:
        release_connection()
