"""Requests wait here for one of a few threads, where they take nothing from the games.

Those who wait for the same address share an answer that is the same for all. When the process is
overloaded, a page that no game needs is answered with "the site is full".
"""

import asyncio
import re
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings

from accounts.models import WebProcess
from broadcast.nudges import SAME_FOR_ALL
from sockets.process import process

NEVER_QUEUED = (settings.STATIC_URL, "/healthz", "/metrics", "/manifest.webmanifest")
NEEDED_FOR_PLAY = re.compile(
    r"/tables/|/pad/|/learn/step|/accounts/login/|/translations"
    r"|/tournaments/\w+/(organise|results|stages/\d+/\d+)/"
)
PASSWORD_PAGES = ("/accounts/login/", "/accounts/password/", "/accounts/signup/")
# A form can wait for a lock, and a password takes long to hash, so neither shares the pages'.
THREADS = {"pages": 2, "forms": 4, "passwords": 2}
LONGEST_WAIT_SECONDS = 5
OVERLOADED = 3 * WebProcess.FULL


@dataclass(eq=False)
class _Request:
    asks_for: tuple[object, ...]
    answer: list[Any] = field(default_factory=list)


class PageQueue:
    def __init__(self, application: Any) -> None:
        self.application = application
        self._threads = {kind: asyncio.Semaphore(count) for kind, count in THREADS.items()}
        self._waiting: set[_Request] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith(NEVER_QUEUED):
            await self.application(scope, receive, send)
            return
        encodings = dict(scope["headers"]).get(b"accept-encoding")
        request = _Request((scope["method"], scope["path"], scope["query_string"], encodings))
        async with AsyncExitStack() as turn:
            self._waiting.add(request)
            try:
                scope = scope | {"is_turned_away": not await self._wait(scope, turn)}
            finally:
                self._waiting.remove(request)

            async def sending(message: Any) -> None:
                await turn.aclose()
                await send(message)

            for message in request.answer:
                await sending(message)
            if not request.answer:
                await self.application(scope, receive, self._sharing(request, sending))

    def _sharing(self, request: _Request, send: Any) -> Any:
        # Not with those who come later, since what they ask for may have changed by then.
        others = [each for each in self._waiting if each.asks_for == request.asks_for]
        sent: list[Any] = []

        async def sending(message: Any) -> None:
            if sent or _is_same_for_all(message):
                sent.append(message)
                for each in others if len(sent) > 1 and not message.get("more_body") else ():
                    each.answer = sent
            await send(message)

        return sending

    async def _wait(self, scope: Any, turn: AsyncExitStack) -> bool:
        kind = "pages"
        if scope["method"] == "POST":
            kind = "passwords" if scope["path"].startswith(PASSWORD_PAGES) else "forms"
        # Never a form, or what was typed into it would be lost.
        gives_way = kind == "pages" and not NEEDED_FOR_PLAY.match(scope["path"])
        if gives_way and process.load.share >= OVERLOADED:
            return False
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS if gives_way else None):
                await turn.enter_async_context(self._threads[kind])
        except TimeoutError:
            return False
        return True


def _is_same_for_all(message: Any) -> bool:
    names = {name.decode().lower() for name, _ in message.get("headers", ())}
    return SAME_FOR_ALL.lower() in names and "set-cookie" not in names
