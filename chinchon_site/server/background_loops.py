"""The jobs that each web process repeats in the background."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable

from django.db import Error as DatabaseError

from accounts.addresses import outbox
from accounts.push import outbox as notices
from broadcast.database_threads import in_batch_thread, in_move_thread
from broadcast.hub import end, hub
from chinchon_site.monitoring import health
from chinchon_site.server import checkpoints
from games.live.rooms import rooms
from lobby.listing.contents import CATCH_UP_SECONDS
from lobby.listing.live import listing_feed
from sockets.process import process

logger = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

# Each has its own task, so a database that hangs does not silence the heartbeat to browsers.
SECONDS_BETWEEN: dict[Job, float] = {
    process.measure_load: 0,
    process.check_sockets: 1,
    process.send_heartbeats: 0.5,
    process.finish_writes: 1,
    outbox.keep_sending: 1,
    notices.keep_sending: 1,
    checkpoints.keep_log_short: 1,
    health.watch: 2,
    hub.repair: 2,
    rooms.catch_up: 2,
    listing_feed.catch_up: CATCH_UP_SECONDS,
}

_tasks: list[asyncio.Task[None]] = []


async def start() -> None:
    if not _tasks:
        process.start_beating()
        hub.loop = asyncio.get_running_loop()
        _tasks.extend(asyncio.create_task(_repeat(*job)) for job in SECONDS_BETWEEN.items())


async def stop() -> None:
    await end(_tasks)
    _tasks.clear()
    await hub.close()
    await process.stop_beating()
    for threads in (in_move_thread, in_batch_thread):
        await threads.close_connections()
    process.forget()


async def _repeat(job: Job, seconds: float) -> None:
    while True:
        try:
            await job()
        except (DatabaseError, sqlite3.OperationalError) as error:
            logger.warning("%s cannot reach the database: %s", job.__qualname__, error)
        except Exception:
            logger.exception("%s failed", job.__qualname__)
        # The job without a pause keeps its own time, which the heartbeat depends on.
        if seconds:
            await asyncio.sleep(seconds)
            await process.rest()
