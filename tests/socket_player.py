"""A program that plays one seat over a real socket, and comes back by itself as a browser does."""

import asyncio
import json
import random
import time
from contextlib import suppress
from itertools import cycle

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from tests.positions import least_useful, sensible_frame

RESEND_SECONDS = 1
# As in `static/js/socket.js`.
LONGEST_SILENCE, LONGEST_HANDSHAKE, TRY_AGAIN = 10, 15, 4503
OF_THE_GAME = ("seq", "phase", "turn", "hand", "discard", "stock", "moves", "sheet", "result")


def open_socket(url, path, session=None, token=None, **options):
    headers = {"Cookie": f"sessionid={session}"} if session else {}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    options = {
        "proxy": None,
        "ping_interval": None,
        "compression": None,
        "open_timeout": 30,
    } | options
    return connect(url.replace("http", "ws", 1) + path, additional_headers=headers, **options)


def pause_after(failures):
    return min(3, 0.25 * 2**failures) * random.uniform(0.5, 1)


def answer_to(view, closes=True):
    """The frame that a plain player would send, if the view asks for one."""
    if view["phase"] == "result" and not view["seats"][view["you"]]["ready"]:
        return {"type": "ready", "round": view["round"]}
    if view["turn"] is None or view["turn"] != view["you"]:
        return None
    if view["close_with"] and not closes:
        card = least_useful(view["layout"]["left"] or view["hand"])
        return {"type": "discard", "seq": view["seq"], "card": card}
    return sensible_frame(view)


class SocketPlayer:
    """Tries its addresses in turn, as a proxy would."""

    def __init__(
        self, urls, code, session, think=0.0, closes=True, keeps_views=True, **socket_options
    ):
        self.urls, self.code, self.session = urls, code, session
        self.think, self.closes, self.keeps_views = think, closes, keeps_views
        self.socket_options = socket_options
        self.views, self.sent, self.others = [], [], []
        self.delays, self.closed_with, self.attempts = [], [], 0
        self.url = self._sent_at = None
        self._changed, self.may_move = asyncio.Event(), asyncio.Event()
        self.may_move.set()

    @property
    def view(self):
        return self.views[-1] if self.views else None

    async def look(self):
        """What the game shows, without a move."""
        path = f"/ws/tables/{self.code}/"
        async with asyncio.timeout(30), open_socket(self.urls[0], path, self.session) as socket:
            while (frame := json.loads(await socket.recv()))["type"] != "view":
                pass
        return {name: frame[name] for name in OF_THE_GAME}

    async def play_to_the_end(self):
        urls, failures = cycle(self.urls), 0
        while True:
            self.attempts += 1
            is_moving = False
            try:
                return await self._play_at(next(urls))
            except ConnectionClosed as closed:
                self.closed_with.append(closed.rcvd and closed.rcvd.code)
                is_moving = self.url and self.closed_with[-1] == TRY_AGAIN
            except (OSError, WebSocketException):
                pass
            failures = 0 if self.url else failures + 1
            self.url = self._sent_at = None
            await asyncio.sleep(0 if is_moving else pause_after(failures))

    async def _play_at(self, url):
        options = {"open_timeout": LONGEST_HANDSHAKE, "close_timeout": 0} | self.socket_options
        async with open_socket(url, f"/ws/tables/{self.code}/", self.session, **options) as socket:
            answering = asyncio.create_task(self._answer(socket))
            try:
                while not (self.url and self.view["phase"] == "over"):
                    async with asyncio.timeout(LONGEST_SILENCE):
                        self._take(orjson.loads(await socket.recv()), url)
            finally:
                answering.cancel()
                await asyncio.gather(answering, return_exceptions=True)
        return self.view

    def _take(self, frame, url):
        if frame["type"] != "view":
            self.others.append(frame)
            return
        if self._sent_at and frame["seq"] > self.view["seq"]:
            self.delays.append(time.perf_counter() - self._sent_at)
            self._sent_at = None
        self.url = url
        self.views[len(self.views) if self.keeps_views else 0 :] = [frame]
        self._changed.set()

    async def _answer(self, socket):
        while True:
            self._changed.clear()
            if self.view and answer_to(self.view):
                await self.may_move.wait()
                await asyncio.sleep(self.think)
                self._changed.clear()
                if frame := answer_to(self.view, self.closes):
                    self.sent.append(frame)
                    self._sent_at = self._sent_at or time.perf_counter()
                    await socket.send(json.dumps(frame))
            with suppress(TimeoutError):
                async with asyncio.timeout(RESEND_SECONDS):
                    await self._changed.wait()
