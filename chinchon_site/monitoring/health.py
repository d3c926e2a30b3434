"""Whether each part of the site works: for `/healthz`, and for telling the players."""

import asyncio
import time

from django.core.cache import cache
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from redis import RedisError

from accounts.presence import GAP, STUMBLE
from broadcast.database_threads import urgently
from chinchon_site.monitoring import queue_probe
from games.models import SweepMark
from sockets.process import process

_NO_DATABASE = ["database", "sweep"]


def _down_by_the_sweep() -> list[str]:
    is_swept = SweepMark.objects.filter(swept_at__gte=timezone.now() - GAP).exists()
    return [] if is_swept else ["sweep"]


def _with_the_rest(down: list[str]) -> list[str]:
    try:
        # A full or read-only Redis still answers a read.
        cache.set("health", True)
        # Without the sweep, the other workers are given nothing to do.
        return down or queue_probe.silent_parts()
    except RedisError:
        return [*down, "redis"]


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


async def watch() -> None:
    try:
        async with asyncio.timeout(STUMBLE.total_seconds()):
            down = await urgently(_down_by_the_sweep)
    except (DatabaseError, TimeoutError):
        down = _NO_DATABASE
    # The sweep starts only after our first heartbeat, so at first it is not reported as down.
    if down == ["sweep"] and time.monotonic() - process.began_at < 2 * GAP.total_seconds():
        down = []
    await process.note_down(await asyncio.to_thread(_with_the_rest, down))
