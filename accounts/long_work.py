"""Long work goes in small pieces. SQLite has one lock for all writers, and moves need it too."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection
from django.db.models import QuerySet

Item = TypeVar("Item")

LONGEST_PAUSE_SECONDS = 0.15
ROWS_A_PIECE = 100


@contextmanager
def piece() -> Iterator[None]:
    """Rests afterwards for as long as the piece took.

    SQLite has no queue. A writer that waits tries again after at most the time that it has waited,
    and at least every 0.1 s, so it gets the lock in this pause.
    """
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(LONGEST_PAUSE_SECONDS, time.monotonic() - began))


def in_pieces(items: Sequence[Item], size: int = ROWS_A_PIECE) -> Iterator[Sequence[Item]]:
    for start in range(0, len(items), size):
        with piece():
            yield items[start : start + size]


def delete(rows: QuerySet[Any]) -> None:
    for ids in in_pieces(list(rows.values_list("pk", flat=True))):
        rows.filter(pk__in=ids).delete()
