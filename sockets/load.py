"""How near to full this web process is, and up to which moment it has served what arrived."""

import asyncio
import statistics
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.conf import settings
from django.utils import timezone

from accounts.models import WebProcess
from accounts.presence import LATE_AFTER
from broadcast.database_threads import in_move_thread

PROBE_SECONDS = 0.5
PROBES_REMEMBERED = 9
NEARLY_FULL = 0.99


class Load:
    def __init__(self) -> None:
        self.share = 0.0
        """From `WebProcess.FULL` on, moves wait too long. Below it, the share of a core in use."""
        self.served_until = timezone.now()
        self.steady_since = time.monotonic()
        self._knocked_at: dict[object, datetime] = {}
        self._delays = deque([0.0] * PROBES_REMEMBERED, PROBES_REMEMBERED)
        self._cpu_times = deque([(time.monotonic(), time.process_time())], PROBES_REMEMBERED)

    @contextmanager
    def queueing(self, socket: object) -> Iterator[None]:
        self._knocked_at[socket] = timezone.now()
        try:
            yield
        finally:
            del self._knocked_at[socket]

    async def probe(self) -> None:
        """Goes the way of a move: through the event loop, and the threads that store moves."""
        due_at = time.monotonic() + PROBE_SECONDS
        await asyncio.sleep(PROBE_SECONDS)
        if time.monotonic() - due_at > LATE_AFTER.total_seconds():
            self.steady_since = time.monotonic()
        began = timezone.now()
        await in_move_thread(time.monotonic)
        self.served_until = min(began, next(iter(self._knocked_at.values()), began))
        self.note(delay=time.monotonic() - due_at)

    def note(self, delay: float) -> None:
        self._delays.append(delay)
        (then, cpu_then), now, cpu_now = self._cpu_times[0], time.monotonic(), time.process_time()
        self._cpu_times.append((now, cpu_now))
        # The median, so that one hiccup fills nothing.
        waiting = 1000 * statistics.median(self._delays) / settings.CHINCHON_FULL_AT_MS
        working = min(NEARLY_FULL, (cpu_now - cpu_then) / (now - then))
        self.share = WebProcess.FULL * max(waiting, working)
