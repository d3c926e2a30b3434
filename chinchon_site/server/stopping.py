"""Stopping gently: open requests are answered, and sockets are sent to other processes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from django.db import Error as DatabaseError

from accounts import presence
from broadcast.database_threads import urgently
from sockets.process import process

# Spread out, so that the other processes keep playing while they let these in.
SOCKETS_A_SECOND = 25
LONGEST_HANDOVER_SECONDS = 45
LONGEST_REQUEST_SECONDS = 10


async def hand_over(is_answering: Callable[[], bool]) -> None:
    process.is_stopping = True
    with suppress(DatabaseError, TimeoutError):
        await asyncio.wait_for(urgently(presence.note_stopping, process.id), 3)
    sockets = tuple(process.sockets)
    for socket in sockets:
        await socket.ask_to_reconnect()
        await asyncio.sleep(min(1 / SOCKETS_A_SECOND, LONGEST_HANDOVER_SECONDS / len(sockets)))
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_REQUEST_SECONDS):
            while is_answering():
                # These sockets were still opening when the others were sent away.
                for socket in tuple(process.sockets):
                    await socket.ask_to_reconnect()
                await asyncio.sleep(0.1)
