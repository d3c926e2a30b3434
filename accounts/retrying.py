"""Claiming a row of a queue in the database, and trying it again later. For mail and notices."""

from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models.queues import Queued

Row = TypeVar("Row", bound=Queued)


def claim(
    queue: QuerySet[Row], *, if_lost_retry_after: timedelta | None, **changes: Any
) -> Row | None:
    """Takes the row that has been due longest, so that no other process gets it.

    If this process dies, a row with `if_lost_retry_after` may be sent twice, and one without it
    may be lost.
    """
    now = timezone.now()
    due = queue.filter(due_at__lte=now)
    changes |= {"due_at": if_lost_retry_after and now + if_lost_retry_after}
    while row := due.order_by("due_at", "pk").first():
        if due.filter(pk=row.pk).update(attempts=F("attempts") + 1, **changes):
            row.attempts += 1
            return row
    return None


def next_attempt_at(row: Queued, at_least_seconds: float = 0) -> datetime:
    """The pause doubles, from two seconds."""
    return timezone.now() + timedelta(seconds=max(at_least_seconds, 2**row.attempts))
