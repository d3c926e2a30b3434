"""The lobby's socket. A change costs one read, and one render for each language."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from django.db import Error as DatabaseError
from django.template.loader import render_to_string
from django.utils import translation

from accounts.live.consumer import SiteConsumer
from accounts.live.database import in_database_thread
from accounts.live.hub import Message, hub
from accounts.live.presence import SignedOut
from games.announcements import TABLES_GROUP
from lobby.editions import Edition, next_edition
from lobby.listing import CATCH_UP_SECONDS, listing

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_READS = 0.2
# A busy lobby is read less often, so that it takes a tenth of the process at most.
PAUSE_FOR_A_SECOND_OF_READING = 9


class ListingFeed:
    def __init__(self) -> None:
        self._viewers: set[LobbyConsumer] = set()
        self._reader: asyncio.Task[None] | None = None
        self._is_behind = False
        self._editions: dict[str, Edition] = {}

    @asynccontextmanager
    async def watched_by(self, viewer: "LobbyConsumer") -> AsyncIterator[None]:
        self._viewers.add(viewer)
        try:
            if len(self._viewers) == 1:
                await hub.join(TABLES_GROUP, self._hear)
            await self.catch_up()
            yield
        finally:
            self._viewers.remove(viewer)
            if not self._viewers:
                await hub.leave(TABLES_GROUP, self._hear)

    async def catch_up(self) -> None:
        self._is_behind = True
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read_while_behind())

    async def _hear(self, message: Message) -> None:
        await self.catch_up()

    async def _read_while_behind(self) -> None:
        while self._is_behind and self._viewers:
            self._is_behind = False
            viewers, began = tuple(self._viewers), time.monotonic()
            earlier = {each.language: self._editions.get(each.language) for each in viewers}
            try:
                self._editions = await in_database_thread(_render, earlier)
            except DatabaseError as error:
                logger.warning("The lobby cannot be read now: %s", error)
                return
            for viewer in viewers:
                await viewer.show(self._editions[viewer.language])
            pause = min(
                CATCH_UP_SECONDS, (time.monotonic() - began) * PAUSE_FOR_A_SECOND_OF_READING
            )
            await asyncio.sleep(max(SECONDS_BETWEEN_READS, pause))


def _render(earlier: dict[str, Edition | None]) -> dict[str, Edition]:
    context = listing()
    editions: dict[str, Edition] = {}
    for language, edition in earlier.items():
        with translation.override(language):
            html = render_to_string("lobby/listing.html", context)
        editions[language] = next_edition(html, edition)
    return editions


listing_feed = ListingFeed()


class LobbyConsumer(SiteConsumer):
    _shown: list[str] | None = None

    async def enter(self, query: dict[str, str]) -> None:
        await self.exits.enter_async_context(listing_feed.watched_by(self))

    async def show(self, edition: Edition) -> None:
        if edition.parts is not self._shown:
            frame, self._shown = edition.frame_after(self._shown), edition.parts
            await self.send_text(frame)


class InboxConsumer(SiteConsumer):
    """For pages that have no other socket: it shows its user as online, and carries nudges."""

    async def enter(self, query: dict[str, str]) -> None:
        if not self.user.is_authenticated:
            raise SignedOut
        await self.send_frame({"type": "nudge"})
