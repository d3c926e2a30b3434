"""Requests wait here for one of a few threads, where they take nothing from the games.

When the process is overloaded, a page that no game needs is answered with "the site is full".
"""

import asyncio
from contextlib import AsyncExitStack
from typing import Any

from django.conf import settings

from accounts.models import WebProcess
from sockets.process import process

NEVER_QUEUED = (settings.STATIC_URL, "/healthz", "/metrics", "/manifest.webmanifest")
NEEDED_FOR_PLAY = ("/tables/", "/accounts/login/", "/translations.js")
PASSWORD_PAGES = ("/accounts/login/", "/accounts/password/", "/accounts/signup/")
# A form can wait for a lock, and a password takes long to hash, so neither shares the pages'.
THREADS = {"pages": 2, "forms": 4, "passwords": 2}
LONGEST_WAIT_SECONDS = 5
OVERLOADED = 3 * WebProcess.FULL


class PageQueue:
    def __init__(self, application: Any) -> None:
        self.application = application
        self._threads = {kind: asyncio.Semaphore(count) for kind, count in THREADS.items()}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as turn:
            if not scope["path"].startswith(NEVER_QUEUED):
                scope = scope | {"is_turned_away": not await self._wait(scope, turn)}

            async def sending(message: Any) -> None:
                await turn.aclose()
                await send(message)

            await self.application(scope, receive, sending)

    async def _wait(self, scope: Any, turn: AsyncExitStack) -> bool:
        kind = "pages"
        if scope["method"] == "POST":
            kind = "passwords" if scope["path"].startswith(PASSWORD_PAGES) else "forms"
        # Never a form, or what was typed into it would be lost.
        gives_way = kind == "pages" and not scope["path"].startswith(NEEDED_FOR_PLAY)
        if gives_way and process.load.share >= OVERLOADED:
            return False
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS if gives_way else None):
                await turn.enter_async_context(self._threads[kind])
        except TimeoutError:
            return False
        return True
