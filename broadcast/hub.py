"""The hub: this process's one channel on the channel layer, shared by all its listeners.

A message may be lost. So every listener also reads the database from time to time, and messages
only make it learn of a change sooner.
"""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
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
        self._publishing: set[asyncio.Task[None]] = set()

    def publish_soon(self, group: str, message: Message) -> None:
        task = asyncio.create_task(publish(group, message))
        self._publishing.add(task)
        task.add_done_callback(self._publishing.discard)

    async def join(self, group: str, listener: Listener) -> None:
        self._listeners.setdefault(group, []).append(listener)
        await self._subscribe_as_needed({group})

    async def leave(self, group: str, listener: Listener) -> None:
        self._listeners[group].remove(listener)
        if not self._listeners[group]:
            del self._listeners[group]
            await self._subscribe_as_needed({group})

    async def repair(self) -> None:
        """Makes the subscriptions that could not be made while Redis was down."""
        self.loop = asyncio.get_running_loop()
        await self._subscribe_as_needed(self._subscribed ^ self._listeners.keys())

    async def close(self) -> None:
        await asyncio.gather(*self._publishing)
        if self._receiver:
            self._receiver.cancel()
            await asyncio.wait([self._receiver])
        await _layer().flush()
        self.loop, self._receiver, self._lock = None, None, asyncio.Lock()
        self._subscribed.clear()

    async def _subscribe_as_needed(self, groups: set[str]) -> None:
        try:
            async with self._lock:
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
            logger.warning("The channel layer cannot be reached: %s", error)

    async def _receive(self) -> None:
        while True:
            message = await _layer().receive(self._channel)
            for listener in tuple(self._listeners.get(message["group"], ())):
                try:
                    await listener(message)
                except Exception:
                    logger.exception("A listener of %s failed", message["group"])


hub = Hub()


async def publish(group: str, message: Message) -> None:
    try:
        await _layer().group_send(group, message | {"group": group})
    except LAYER_ERRORS as error:
        # Not a warning: there would be one for every move, and the outage itself is logged.
        logger.info("A message to %s was lost: %s", group, error)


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
