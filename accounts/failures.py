"""Running background work so that one bad row, or one bad step, stops only itself.

A failure is logged, and stored for the doctor. Its row is tried again after a growing pause.
"""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from accounts import long_work, retrying
from accounts.models import Failure

logger = logging.getLogger(__name__)

Step = Callable[[datetime], object]

REMEMBERED = timedelta(days=1)
"""After its last time. By then it has stopped failing, or is no longer tried."""
MOST_DOUBLINGS = 9
"""Of the pause, which then stays under the ten minutes between clean-ups."""


def for_each(
    work: Callable[..., object], ids: Iterable[int], *args: Any, most: int | None = None
) -> None:
    """Calls `work(id, *args)`, which must be all or nothing: this opens no transaction."""
    if not (ids := list(ids)):
        return
    failed, now = Failure.objects.filter(work=_name_of(work)), timezone.now()
    retry_at = dict(failed.values_list("row", "due_at"))
    for row in [each for each in ids if (retry_at.get(each) or now) <= now][:most]:
        try:
            with long_work.piece():
                work(row, *args)
        except Exception as error:
            note(work, row, error)
        else:
            if row in retry_at:
                failed.filter(row=row).delete()


def run_steps(steps: Iterable[Step], now: datetime) -> None:
    failed = set(Failure.objects.filter(row=0).values_list("work", flat=True))
    for step in steps:
        try:
            step(now)
        except Exception as error:
            note(step, 0, error)
        else:
            if _name_of(step) in failed:
                Failure.objects.filter(work=_name_of(step), row=0).delete()


def note(work: Callable[..., object], row: int, error: Exception) -> None:
    """If the database is down, this raises too, and so ends the whole task."""
    failure, _ = Failure.objects.get_or_create(work=_name_of(work), row=row)
    failure.attempts = min(failure.attempts + 1, MOST_DOUBLINGS)
    failure.error, failure.failed_at = type(error).__name__, timezone.now()
    failure.due_at = retrying.next_attempt_at(failure)
    failure.save()
    logger.error("%s", failure, exc_info=error)


def forget_old(now: datetime) -> None:
    Failure.objects.filter(failed_at__lt=now - REMEMBERED).delete()


def _name_of(work: Callable[..., object]) -> str:
    return f"{work.__module__}.{work.__qualname__}"
