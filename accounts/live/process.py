"""This web process: its heartbeat, and the sockets that are open on it."""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol
from uuid import uuid4

from django.db import Error as DatabaseError

from accounts.live import presence
from accounts.live.database import in_database_thread
from accounts.live.hub import Message

logger = logging.getLogger(__name__)


class OpenSocket(Protocol):
    async def send_frame(self, frame: Message) -> None: ...
    async def close_if_revoked(self, connections: list[int]) -> None: ...
    async def ask_to_reconnect(self) -> None: ...


class Process:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.id = uuid4()
        self.sockets: set[OpenSocket] = set()
        self._registered = False
        self._unfinished: list[Callable[[], None]] = []

    async def register(self) -> None:
        if not self._registered:
            await in_database_thread(presence.register, self.id)
            self._registered = True

    async def beat(self) -> None:
        await self.register()
        if not await in_database_thread(presence.beat, self.id):
            self._registered = False
            await self.register()
            for socket in tuple(self.sockets):
                await socket.ask_to_reconnect()
        if revoked := await in_database_thread(presence.revoked_connections, self.id):
            for socket in tuple(self.sockets):
                await socket.close_if_revoked(revoked)
        unfinished, self._unfinished = self._unfinished, []
        await asyncio.gather(*map(self.insist, unfinished))

    async def insist(self, write: Callable[[], None]) -> None:
        """Runs the write now or, if the database is down, when it is back."""
        try:
            await in_database_thread(write)
        except DatabaseError as error:
            logger.warning("A write waits for the database: %s", error)
            self._unfinished.append(write)

    async def send_heartbeats(self) -> None:
        for socket in tuple(self.sockets):
            await socket.send_frame({"type": "heartbeat"})


process = Process()
