"""Stopping gently: open requests are answered, and sockets are asked to connect again."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from django.db import Error as DatabaseError

from accounts import presence
from broadcast.database_threads import in_move_thread
from sockets.process import process

LONGEST_REQUEST_SECONDS = 10


async def stop_gently(is_answering: Callable[[], bool]) -> None:
    process.stopping.set()
    with suppress(DatabaseError, TimeoutError):
        await asyncio.wait_for(in_move_thread(presence.note_stopping, process.id), 3)
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_REQUEST_SECONDS):
            while is_answering():
                # Again each time, for those that were still opening.
                for socket in tuple(process.sockets):
                    await socket.ask_to_reconnect()
                await asyncio.sleep(0.1)
