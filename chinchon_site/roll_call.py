"""Finding a queue that no worker serves. The clock's queue calls the roll; the others answer."""

from datetime import timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone


class Called(NamedTuple):
    part: str
    patience: timedelta


QUEUES = {
    "celery": Called("computers", timedelta(seconds=15)),
    # Its one task may be a long one.
    "slow": Called("rankings", timedelta(minutes=2)),
}


def note_call(queue: str) -> None:
    """Only the oldest unanswered call is kept, so an empty cache accuses nobody."""
    cache.add(_key(queue), timezone.now(), timeout=None)


def note_answer(queue: str) -> None:
    cache.delete(_key(queue))


def silent_parts() -> list[str]:
    calls, now = cache.get_many(map(_key, QUEUES)), timezone.now()
    return [
        part
        for queue, (part, patience) in QUEUES.items()
        if now - calls.get(_key(queue), now) > patience
    ]


def _key(queue: str) -> str:
    return f"unanswered:{queue}"
