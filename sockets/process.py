"""This web process: its heartbeat, and the sockets that are open on it."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from typing import Protocol
from uuid import uuid4

from django.db import Error as DatabaseError

from accounts import presence
from broadcast.database_threads import in_database_thread, urgently
from broadcast.hub import Message

logger = logging.getLogger(__name__)

LONGEST_SILENCE_SECONDS = 4
# Otherwise a crowd would take each step of the handshake together, and all be in only at the end.
ADMITTED_AT_ONCE = 32


class OpenSocket(Protocol):
    sent_at: float

    async def send_frame(self, frame: Message) -> None: ...
    async def close_if_revoked(
        self, connections: list[int], banned: Sequence[int] = ()
    ) -> None: ...
    async def ask_to_reconnect(self) -> None: ...
    async def tell_of_outage(self) -> None: ...


class Process:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.id = uuid4()
        self.began_at = time.monotonic()
        self.sockets: set[OpenSocket] = set()
        self.admitting = asyncio.Semaphore(ADMITTED_AT_ONCE)
        self.down: list[str] = []
        self.is_stopping = False
        self._registered = False
        self._unfinished: list[Callable[[], None]] = []

    async def register(self) -> None:
        if not self._registered:
            await urgently(presence.register, self.id)
            self._registered = True

    async def beat(self) -> None:
        await self.register()
        if not await urgently(presence.beat, self.id):
            self._registered = False
            for socket in tuple(self.sockets):
                await socket.ask_to_reconnect()
            await self.register()
        if revoked := await urgently(presence.revoked_connections, self.id):
            banned = await urgently(presence.of_banned_users, revoked)
            for socket in tuple(self.sockets):
                await socket.close_if_revoked(revoked, banned)

    async def insist(self, write: Callable[[], None]) -> None:
        """Runs a closed socket's last write now or, if the database is down, when it is back."""
        # The sweep does this for a stopped process, after its players have moved to another.
        if self.is_stopping:
            return
        try:
            await in_database_thread(write)
        except DatabaseError as error:
            logger.warning("A write waits for the database: %s", error)
            self._unfinished.append(write)

    async def finish_writes(self) -> None:
        if "database" not in self.down:
            unfinished, self._unfinished = self._unfinished, []
            await asyncio.gather(*map(self.insist, unfinished))

    async def send_heartbeats(self) -> None:
        quiet_since = time.monotonic() - LONGEST_SILENCE_SECONDS
        for socket in [each for each in self.sockets if each.sent_at <= quiet_since]:
            await socket.send_frame({"type": "heartbeat"})

    async def note_down(self, parts: list[str]) -> None:
        if parts != self.down:
            logger.warning("Down: %s", ", ".join(parts) or "nothing any more")
            self.down = parts
            for socket in tuple(self.sockets):
                await socket.tell_of_outage()


process = Process()
