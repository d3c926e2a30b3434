"""This web process: its heartbeat, and the sockets that are open on it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from threading import Event, Thread
from typing import Protocol
from uuid import uuid4

from django.db import Error as DatabaseError
from django.db import connection as database

from accounts import presence
from accounts.models import Connection
from broadcast.database_threads import in_batch_thread, on_lasting_connection
from broadcast.hub import Message
from sockets.load import Load

logger = logging.getLogger(__name__)

LONGEST_SILENCE_SECONDS = 4

Write = Callable[[], Awaitable[None]]


class OpenSocket(Protocol):
    sent_at: float
    connection: Connection | None

    async def send_frame(self, frame: Message) -> None: ...
    async def close_if_revoked(self, revoked: list[int], banned: Sequence[int] = ()) -> None: ...
    async def register_again(self) -> None: ...
    async def ask_to_reconnect(self) -> None: ...
    async def tell_of_outage(self) -> None: ...


class Process:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.id = uuid4()
        self.load = Load()
        self.sockets: set[OpenSocket] = set()
        self.down: list[str] = []
        self.beats = 0
        self.stopping = Event()
        self._registered = False
        self._visited_at, self._visit = time.monotonic(), asyncio.Event()
        self._heart = Thread(target=self._keep_beating, name="heartbeat", daemon=True)
        self._unfinished: list[Write] = []

    @property
    def is_visited(self) -> bool:
        return bool(self.sockets) or time.monotonic() - self._visited_at < presence.REST_SECONDS

    def note_visit(self) -> None:
        self._visited_at = time.monotonic()
        self._visit.set()

    async def rest(self) -> None:
        """While nobody is here, for a few seconds or until somebody comes."""
        if not self.is_visited:
            self._visit.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._visit.wait(), presence.REST_SECONDS)

    def start_beating(self) -> None:
        """In a thread and on a connection of its own, so that a busy process is not a dead one."""
        self.load = Load()
        self._heart.start()

    async def stop_beating(self) -> None:
        self.stopping.set()
        if self._heart.is_alive():
            await asyncio.to_thread(self._heart.join)

    def _keep_beating(self) -> None:
        while not self.stopping.is_set():
            try:
                on_lasting_connection(self._beat)
            except DatabaseError as error:
                logger.warning("The heartbeat cannot reach the database: %s", error)
            self.stopping.wait(presence.BEAT_SECONDS)
        database.close()

    def _beat(self) -> None:
        state = {"load": self.load.share, "is_visited": self.is_visited}
        if not self._registered:
            self._register()
        elif not (
            presence.beat(self.id, self.load.served_until, **state) or self.stopping.is_set()
        ):
            # The sweep is clearing up under the old id. The sockets follow in `check_sockets`.
            presence.register(new_id := uuid4())
            self.id = new_id
        self.beats += 1

    def _register(self) -> None:
        presence.register(self.id)
        self._registered = True

    async def register(self) -> None:
        if not self._registered:
            await in_batch_thread(self._register)

    async def measure_load(self) -> None:
        await self.load.probe()

    async def check_sockets(self) -> None:
        """Stores those again that the sweep has given up, and closes those of ended logins."""
        stored = {each: each.connection for each in self.sockets if each.connection}
        if not stored or self.stopping.is_set():
            return
        given_up = (each for each, row in stored.items() if row.process_id != self.id)
        await asyncio.gather(*(each.register_again() for each in given_up))
        revoked, banned = await in_batch_thread(presence.revoked_connections, self.id)
        for socket in stored if revoked else ():
            await socket.close_if_revoked(revoked, banned)

    async def insist(self, write: Write) -> None:
        """Runs a closed socket's last write now or, if the database is down, when it is back."""
        # The sweep does this for a stopped process, after its players have moved to another.
        if self.stopping.is_set():
            return
        try:
            await write()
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
