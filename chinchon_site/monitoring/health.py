"""Whether each part of the site works: for `/healthz`, and for telling the players."""

import asyncio
import time
from contextlib import suppress
from typing import cast

from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import F
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.presence import BEAT_SECONDS, DEAD_AFTER, LATE_AFTER
from broadcast.database_threads import in_move_thread
from chinchon_site.config import data_folder
from chinchon_site.monitoring import queue_probe
from chinchon_site.server.shared_cache import SharedCache
from games.models import SweepMark
from sockets.process import process

START = 4 * DEAD_AFTER
_NO_DATABASE = ["database", "sweep"]


def _down_by_the_sweep() -> list[str]:
    if SweepMark.objects.filter(swept_at__gte=timezone.now() - DEAD_AFTER).exists():
        return []
    # Perhaps the database can be read but not written. Then this raises.
    if connection.vendor == "postgresql":
        SweepMark.objects.update(lateness=F("lateness"))
    return ["sweep"]


def _with_the_rest(down: list[str]) -> list[str]:
    if connection.vendor == "sqlite" and data_folder.is_full(settings.DATA_DIR):
        down = ["disk", *down]
    if settings.REDIS_URL and not cast("SharedCache", cache).redis_works():
        return [*down, "redis"]
    # Without the sweep, the other workers are given nothing to do.
    return down or queue_probe.silent_parts()


def parts_down() -> list[str]:
    try:
        down = _down_by_the_sweep()
    except DatabaseError:
        down = _NO_DATABASE
    return _with_the_rest(down)


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    down = parts_down()
    return JsonResponse({"ok": not down, "down": down}, status=503 if down else 200)


async def first_sweep() -> None:
    """Waits until `/healthz` can answer 200, or for as long as a start can take."""
    with suppress(DatabaseError, TimeoutError):
        async with asyncio.timeout(START.total_seconds()):
            while await in_move_thread(_down_by_the_sweep):  # noqa: ASYNC110
                await asyncio.sleep(0.1)


async def watch() -> None:
    try:
        async with asyncio.timeout(LATE_AFTER.total_seconds()):
            down = await in_move_thread(_down_by_the_sweep)
    except DatabaseError:
        down = _NO_DATABASE
    except TimeoutError:
        # If the heartbeat still gets through, this process is only busy, or stood still.
        beats = process.beats
        await asyncio.sleep(2 * BEAT_SECONDS)
        if process.beats > beats:
            return
        down = _NO_DATABASE
    # The sweep waits for our heartbeat, so after a start or a stall it is not reported as down.
    if down == ["sweep"] and time.monotonic() - process.load.steady_since < START.total_seconds():
        down = []
    await process.note_down(await asyncio.to_thread(_with_the_rest, down))
