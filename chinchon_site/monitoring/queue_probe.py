"""Finding a queue that has no worker: a probe task is sent to each, and must run in time."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone


class Probe(NamedTuple):
    part: str
    timeout: timedelta


QUEUES = {
    "celery": Probe("computers", timedelta(seconds=3 * settings.CHINCHON_PROBE_SECONDS)),
    # A single task on this queue can take that long.
    "slow": Probe("rankings", timedelta(minutes=2)),
}


def note_probe(queue: str) -> None:
    """Keeps the time of the oldest unanswered probe. If the cache is lost, no queue seems down."""
    cache.add(_key(queue), timezone.now(), timeout=None)


def note_answer(queue: str) -> None:
    cache.delete(_key(queue))


def silent_parts() -> list[str]:
    probed_at, now = cache.get_many(list(map(_key, QUEUES))), timezone.now()
    return [
        part
        for queue, (part, timeout) in QUEUES.items()
        if now - probed_at.get(_key(queue), now) > timeout
    ]


def _key(queue: str) -> str:
    return f"unanswered:{queue}"
