"""The hub: this process's one channel on the channel layer, shared by all its listeners.

A message may be lost. So every listener also reads the database from time to time, and messages
only make it learn of a change sooner.
"""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextlib import suppress
from functools import cache, partial
from threading import Lock
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Listener = Callable[[Message], Awaitable[None]]
"""Listeners are called one after another, so none may wait for the database."""

LAYER_ERRORS = (RedisError, OSError)
LAYER_SECONDS, JOIN_SECONDS = 2, 0.25
MOST_UNHEARD_ECHOES = 3


def _layer() -> Any:
    return get_channel_layer()


class Hub:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._listeners: dict[str, list[Listener]] = {}
        self._subscribed: set[str] = set()
        self._channel = ""
        self._receiver: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()
        self._errands: set[asyncio.Task[None]] = set()
        self._next_errand: tuple[set[str], asyncio.Task[None]] | None = None
        self._unheard_echoes = 0

    def publish_soon(self, group: str, message: Message) -> None:
        self._start(publish(group, message))

    async def join(self, group: str, listener: Listener) -> None:
        """Waits only a moment for the layer, so that a socket opens even if Redis hangs."""
        self._listeners.setdefault(group, []).append(listener)
        if group not in self._subscribed:
            await asyncio.wait([self._subscribe_soon(group)], timeout=JOIN_SECONDS)

    async def leave(self, group: str, listener: Listener) -> None:
        self._listeners[group].remove(listener)
        if not self._listeners[group]:
            del self._listeners[group]
            self._subscribe_soon(group)

    async def repair(self) -> None:
        """Makes the subscriptions that were missed or lost while Redis was down."""
        self.loop = asyncio.get_running_loop()
        # A connection that was dropped without a word never fails; it only brings nothing.
        if self._unheard_echoes >= MOST_UNHEARD_ECHOES:
            async with self._lock:
                await self._disconnect()
        self._unheard_echoes += 1
        await self._subscribe_as_needed(self._subscribed ^ self._listeners.keys())
        with suppress(*LAYER_ERRORS):
            async with asyncio.timeout(LAYER_SECONDS):
                await _layer().send(self._channel or "nobody", {"type": "echo", "group": ""})

    async def close(self) -> None:
        await asyncio.gather(*self._errands)
        await self._disconnect()
        self.loop, self._lock = None, asyncio.Lock()

    def _subscribe_soon(self, group: str) -> asyncio.Task[None]:
        """Those who join in one turn of the event loop share one errand, and go on together."""

        async def subscribe(groups: set[str]) -> None:
            self._next_errand = None
            await self._subscribe_as_needed(groups)

        if self._next_errand is None:
            groups: set[str] = set()
            self._next_errand = (groups, self._start(subscribe(groups)))
        self._next_errand[0].add(group)
        return self._next_errand[1]

    def _start(self, errand: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)
        return task

    async def _disconnect(self) -> None:
        # First, or cancelling the receiver would wait for Redis to confirm that it has left.
        await end([asyncio.create_task(_layer().flush())], after=LAYER_SECONDS)
        if self._receiver:
            await end([self._receiver])
        self._receiver, self._unheard_echoes = None, 0
        self._subscribed.clear()

    async def _subscribe_as_needed(self, groups: set[str]) -> None:
        try:
            async with asyncio.timeout(LAYER_SECONDS), self._lock:
                if self._receiver is None or self._receiver.done():
                    self._channel = await _layer().new_channel()
                    self._subscribed.clear()
                    self._receiver = asyncio.create_task(self._receive())
                for group in groups:
                    if group in self._listeners and group not in self._subscribed:
                        await _layer().group_add(group, self._channel)
                        self._subscribed.add(group)
                    elif group in self._subscribed and group not in self._listeners:
                        self._subscribed.remove(group)
                        await _layer().group_discard(group, self._channel)
        except LAYER_ERRORS as error:
            logger.debug("A subscription waits for the channel layer: %r", error)

    async def _receive(self) -> None:
        while True:
            message = await _layer().receive(self._channel)
            self._unheard_echoes = 0
            for listener in tuple(self._listeners.get(message["group"], ())):
                try:
                    await listener(message)
                except Exception:
                    logger.exception("A listener of %s failed", message["group"])


hub = Hub()


async def end(tasks: Collection[asyncio.Task[None]], after: float = 0) -> None:
    """Cancels until they have ended: Redis's client can swallow a cancellation on Python 3.11."""
    while tasks:
        _, tasks = await asyncio.wait(tasks, timeout=after)
        for task in tasks:
            task.cancel()
        after = 0.1


async def publish(group: str, message: Message) -> None:
    try:
        # The layer sends one at a time, so while Redis hangs they would queue up without end.
        async with asyncio.timeout(LAYER_SECONDS):
            await _layer().group_send(group, message | {"group": group})
    except LAYER_ERRORS as error:
        # There would be a line for every move, and the outage itself is logged.
        logger.debug("A message to %s was lost: %r", group, error)


def announce(group: str, message: Message) -> None:
    """Tells the group's listeners in every process, once the present transaction commits."""
    transaction.on_commit(partial(_hand_over, group, message))


def _hand_over(group: str, message: Message) -> None:
    if hub.loop and hub.loop.is_running():
        # From any other loop, the in-memory layer delivers up to a second late.
        hub.loop.call_soon_threadsafe(hub.publish_soon, group, message)
    else:
        with _spare_loop_lock:
            _spare_loop(os.getpid()).run_until_complete(publish(group, message))


_spare_loop_lock = Lock()


@cache
def _spare_loop(process_id: int) -> asyncio.AbstractEventLoop:
    """The event loop of a worker or a command. It is kept, as a new one would connect anew."""
    return asyncio.new_event_loop()
