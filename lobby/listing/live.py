"""The lobby's socket. A change costs one read, and one render for each language."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from django.db import Error as DatabaseError
from django.template.loader import render_to_string
from django.utils import translation

from broadcast.database_threads import in_database_thread
from broadcast.hub import Message, hub
from games.announcements import TABLES_GROUP
from lobby.listing.contents import CATCH_UP_SECONDS, listing
from lobby.listing.list_diff import Edition, Rendering, next_edition
from sockets.consumer import SiteConsumer

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_READS = 0.2
# A busy lobby is read less often, so that it takes a tenth of the process at most.
PAUSE_FOR_A_SECOND_OF_READING = 9


class ListingFeed:
    def __init__(self) -> None:
        self._viewers: set[LobbyConsumer] = set()
        self._reader: asyncio.Task[None] | None = None
        self._is_behind = False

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
            try:
                editions = await in_database_thread(_render, viewers)
            except DatabaseError as error:
                logger.warning("The lobby cannot be read now: %s", error)
                return
            for viewer, edition in zip(viewers, editions, strict=True):
                await viewer.show(edition)
            pause = min(
                CATCH_UP_SECONDS, (time.monotonic() - began) * PAUSE_FOR_A_SECOND_OF_READING
            )
            await asyncio.sleep(max(SECONDS_BETWEEN_READS, pause))


def _render(viewers: Sequence["LobbyConsumer"]) -> list[Edition]:
    """An edition for each viewer. Those who get the same rows in one language share theirs."""
    context = listing({viewer.user.pk for viewer in viewers})
    renderings = {}
    for language in {viewer.language for viewer in viewers}:
        with translation.override(language):
            renderings[language] = Rendering(render_to_string("lobby/listing.html", context))
    kinds = [(viewer.language, context["rows_of"][viewer.user.pk]) for viewer in viewers]
    earlier = {
        kind: each.edition for kind, each in zip(kinds, viewers, strict=True) if each.edition
    }
    editions = {
        (language, rows): next_edition(
            renderings[language].with_only(rows), earlier.get((language, rows))
        )
        for language, rows in set(kinds)
    }
    return [editions[kind] for kind in kinds]


listing_feed = ListingFeed()


class LobbyConsumer(SiteConsumer):
    edition: Edition | None = None

    async def enter(self, query: dict[str, str]) -> None:
        await self.exits.enter_async_context(listing_feed.watched_by(self))

    async def hear_user(self, message: Message) -> None:
        await super().hear_user(message)
        # A friendship, a block or a sanction changes which tables the viewer gets.
        await listing_feed.catch_up()

    async def show(self, edition: Edition) -> None:
        shown, self.edition = self.edition, edition
        if edition is not shown:
            await self.send_text(edition.frame_after(shown.parts if shown else None))
