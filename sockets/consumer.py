"""The base class of every socket. It signs the user in, applies the limits and sends refusals."""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

import orjson
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.handlers.asgi import ASGIRequest
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import presence
from accounts.languages import language_for, language_of_browser
from accounts.login import tokens
from accounts.models import AnyUser, Connection, User
from accounts.refusals import Refusal
from broadcast.batches import Batched
from broadcast.database_threads import in_database_thread
from broadcast.hub import Message, hub
from broadcast.nudges import user_group
from sockets import connections, handshake, visitors
from sockets.following import Following, are_topics
from sockets.outages import Unavailable, sentence_for
from sockets.process import process

logger = logging.getLogger(__name__)

RATE_WINDOW_SECONDS = 20
WRONG_TOKEN = 4401
CLOSED_FOR_GOOD = 4403
CLOSED_TRY_AGAIN = 4503

# Those who are signed in together stay together through the later steps.
_connect = Batched(connections.connect, gathering_seconds=0.05)
_disconnect = Batched(connections.disconnect)


class BadFrame(Refusal):
    code = "bad_frame"
    sentence = _("The message could not be read: %(problem)s")


class TooManyMessages(Refusal):
    code = "too_many_messages"
    sentence = _("Too many messages. Wait a few seconds.")


class SiteConsumer(AsyncWebsocketConsumer):
    signs_in = True
    counts_visitors = False
    base_send: Any
    user: AnyUser = AnonymousUser()
    language: str
    connection: Connection | None = None
    is_open = False
    sent_at = 0.0
    _refused_in_a_row = 0

    def __str__(self) -> str:
        return "a socket"

    async def enter(self, query: dict[str, str]) -> None:
        """Sets the socket up, or raises a refusal. Clean-ups go on `self.exits`."""

    async def enter_again(self) -> None:
        """Stores again what hung on the connection, which is a new one."""

    async def handle(self, frame: Message) -> None:
        raise BadFrame(problem=_("this socket takes no messages."))

    async def hear_user(self, message: Message) -> None:
        if message["type"] == "revoked":
            await self.close_if_revoked(message["connections"], message.get("banned", ()))
        else:
            await self._pass_on_nudge(message)

    async def _pass_on_nudge(self, message: Message) -> None:
        await self.send_frame({name: value for name, value in message.items() if name != "group"})

    async def _follow(self, topics: Any) -> None:
        if not are_topics(topics):
            raise BadFrame(problem=_("it names no topics of this site."))
        new = await self._following.only(set(topics))
        # These may have changed since the page was made.
        await self.send_frame({"type": "following", "topics": sorted(new)})

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        # Daphne cancels a closed socket that still waits in a batch. Its rows must go all the same.
        await asyncio.shield(self._serve(receive))

    async def _serve(self, receive: Any) -> None:
        # Channels' own loop would take a channel on the layer, which fails while Redis is down,
        # and spend a task and a thread hop on every message.
        self.exits, self._storing = AsyncExitStack(), asyncio.Lock()
        self._arrivals: deque[float] = deque()
        self._following = Following(self._pass_on_nudge)
        self.exits.push_async_callback(self._following.only, set())
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            self.is_open = False
            async with self._storing:
                await self.exits.aclose()

    async def connect(self) -> None:
        request = handshake.as_request(self.scope)
        if not handshake.is_from_our_page(request):
            await self.close()
            return
        if await _has_a_wrong_token(request):
            await self.close(WRONG_TOKEN)
            return
        self.language = language_of_browser(request)
        await self.accept()
        self.is_open, self.sent_at = True, time.monotonic()
        # From now on it gets heartbeats, so that its browser waits while a crowd is let in.
        process.sockets.add(self)
        self.exits.callback(process.sockets.discard, self)
        try:
            with process.load.queueing(self):
                async with self._storing:
                    await self._let_in(request)
        except (DatabaseError, Unavailable):
            await self.refuse(Unavailable())
            await self.ask_to_reconnect()
        except Refusal as refusal:
            await self.turn_away(refusal)
        else:
            if process.down:
                await self.tell_of_outage()

    async def _let_in(self, request: ASGIRequest) -> None:
        _require_the_database()
        self.user = await self._store(request)
        self.language = language_for(self.user, request)
        if isinstance(self.user, User):
            await hub.join(user_group(self.user.pk), self.hear_user)
            self.exits.push_async_callback(hub.leave, user_group(self.user.pk), self.hear_user)
        else:
            self.exits.enter_context(visitors.counted(request))
        await self.enter({name: str(value) for name, value in request.GET.items()})

    async def _store(self, request: ASGIRequest) -> AnyUser:
        token = tokens.token_in(request) if self.signs_in else None
        has_a_session = self.signs_in and not token
        session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "") if has_a_session else ""
        if not (session_key or token or self.counts_visitors):
            return AnonymousUser()
        await process.register()
        browser = handshake.browser_of(request) if self.counts_visitors else None
        knock = connections.Knock(process.id, session_key, browser, token)
        user, self.connection = await _connect(knock)
        if self.connection:
            self.exits.push_async_callback(process.insist, partial(_disconnect, self.connection))
        return user

    async def register_again(self) -> None:
        """After the sweep took this process for dead. The login may have ended meanwhile."""
        async with self._storing:
            if not self.is_open:
                return
            try:
                if await self._store(handshake.as_request(self.scope)) != self.user:
                    raise presence.SignedOut
                await self.enter_again()
            except DatabaseError:
                await self.ask_to_reconnect()
            except Refusal as refusal:
                await self.turn_away(refusal)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        try:
            self._count_arrival()
            frame = _read_frame(text_data)
            if frame.get("type") == "follow":
                await self._follow(frame.get("topics"))
            else:
                _require_the_database()
                await self.handle(frame)
        except Refusal as refusal:
            await self.refuse(refusal)
            if self._refused_in_a_row > settings.CHINCHON_MESSAGES_IN_20_SECONDS:
                await self.ask_to_reconnect()
        except DatabaseError as error:
            logger.warning("A message to %s could not be stored: %s", self, error)
            await self.refuse(Unavailable())

    async def send_frame(self, frame: Message) -> None:
        await self.send_text(as_text(frame))

    async def send_text(self, text: str) -> None:
        if self.is_open:
            self.sent_at = time.monotonic()
            # Daphne raises if the other side has begun to close, and tells us of that only later.
            with suppress(Disconnected):
                await self.base_send({"type": "websocket.send", "text": text})

    async def tell_of_outage(self) -> None:
        with translation.override(self.language):
            message = sentence_for(process.down)
        await self.send_frame({"type": "outage", "down": process.down, "message": message})

    async def refuse(self, refusal: Refusal, **about: str) -> None:
        with translation.override(self.language):
            frame = refusal.as_frame() | about
        await self.send_frame(frame)

    async def turn_away(self, refusal: Refusal) -> None:
        await self.refuse(refusal)
        await self._shut(CLOSED_FOR_GOOD)

    async def close_if_revoked(self, revoked: list[int], banned: Sequence[int] = ()) -> None:
        if self.connection and self.connection.pk in revoked:
            is_banned = self.connection.pk in banned
            await self.turn_away(presence.Banned() if is_banned else presence.SignedOut())

    async def ask_to_reconnect(self) -> None:
        await self._shut(CLOSED_TRY_AGAIN)

    async def _shut(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            await self.close(code)

    def _count_arrival(self) -> None:
        now = time.monotonic()
        while self._arrivals and self._arrivals[0] <= now - RATE_WINDOW_SECONDS:
            self._arrivals.popleft()
        if len(self._arrivals) >= settings.CHINCHON_MESSAGES_IN_20_SECONDS:
            self._refused_in_a_row += 1
            raise TooManyMessages
        self._refused_in_a_row = 0
        self._arrivals.append(now)


def as_text(frame: Message) -> str:
    return orjson.dumps(frame).decode()


async def _has_a_wrong_token(request: ASGIRequest) -> bool:
    """Before the handshake is answered. Without the database, signing in is refused later."""
    token = tokens.token_in(request)
    if token is None or "database" in process.down:
        return False
    try:
        return not await in_database_thread(tokens.bot_with, token)
    except DatabaseError:
        return False


def _require_the_database() -> None:
    # Refuse at once. Otherwise every socket would wait for a connection until it timed out.
    if "database" in process.down:
        raise Unavailable


def _read_frame(text: str | None) -> Message:
    if text is None:
        raise BadFrame(problem=_("it is binary, not text."))
    if len(text.encode(errors="replace")) > settings.CHINCHON_FRAME_BYTES:
        raise BadFrame(problem=_("it is too long."))
    try:
        frame = json.loads(text)
    except (ValueError, RecursionError):
        frame = None
    if not isinstance(frame, dict):
        raise BadFrame(problem=_("it is not a JSON object."))
    return frame
