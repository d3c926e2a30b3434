"""A program that plays one seat over a real socket, and comes back by itself as a browser does."""

import asyncio
import json
from contextlib import suppress
from itertools import cycle

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.positions import least_useful, sensible_frame

RESEND_SECONDS = 1
OF_THE_GAME = ("seq", "phase", "turn", "hand", "discard", "stock", "moves", "sheet", "result")


def open_socket(url, path, session=None, **options):
    headers = {"Cookie": f"sessionid={session}"} if session else {}
    options = {
        "proxy": None,
        "ping_interval": None,
        "compression": None,
        "open_timeout": 30,
    } | options
    return connect(url.replace("http", "ws", 1) + path, additional_headers=headers, **options)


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

    def __init__(self, urls, code, session, think=0.0, closes=True, **socket_options):
        self.urls, self.code, self.session = urls, code, session
        self.think, self.closes = think, closes
        self.socket_options = socket_options
        self.views, self.sent, self.others = [], [], []
        self.url = None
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
        urls, path = cycle(self.urls), f"/ws/tables/{self.code}/"
        while True:
            url = next(urls)
            with suppress(OSError, WebSocketException):
                async with open_socket(url, path, self.session, **self.socket_options) as socket:
                    if await self._play_on(socket, url):
                        return self.view
            self.url = None
            await asyncio.sleep(0.25)

    async def _play_on(self, socket, url):
        answering = asyncio.create_task(self._answer(socket))
        try:
            async for text in socket:
                if (frame := json.loads(text))["type"] != "view":
                    self.others.append(frame)
                    continue
                self.url = url
                self.views.append(frame)
                self._changed.set()
                if frame["phase"] == "over":
                    return True
        finally:
            answering.cancel()
            await asyncio.gather(answering, return_exceptions=True)
        return False

    async def _answer(self, socket):
        while True:
            self._changed.clear()
            if self.view and answer_to(self.view):
                await self.may_move.wait()
                await asyncio.sleep(self.think)
                self._changed.clear()
                if frame := answer_to(self.view, self.closes):
                    self.sent.append(frame)
                    await socket.send(json.dumps(frame))
            with suppress(TimeoutError):
                async with asyncio.timeout(RESEND_SECONDS):
                    await self._changed.wait()
