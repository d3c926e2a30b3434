"""One table of the load: two sockets, and a move on demand."""

import asyncio
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any

import orjson
from websockets.exceptions import ConnectionClosed

from tests.socket_player import answer_to, open_socket

Frame = dict[str, Any]

PATIENCE = 20


class Table(ABC):
    def __init__(self, code: str) -> None:
        self.code = code
        self.sockets: list[Any] = []
        self.seen: list[Frame] = [{"seq": 0}, {"seq": 0}]
        self.seen_at = [0.0, 0.0]
        self.frames = self.bytes = 0
        self._changed = asyncio.Event()
        self._readers: list[asyncio.Task[None]] = []

    @abstractmethod
    def next_move(self) -> tuple[int, Frame] | None: ...

    async def sit(self, url: str, path: str, session: str | None = None) -> None:
        self.sockets.append(await open_socket(url, path, session))
        self._readers.append(asyncio.create_task(self._read(len(self.sockets) - 1)))

    async def move(self) -> float | None:
        """The seconds until the opponent saw it, or None if the game is over."""
        if (move := self.next_move()) is None:
            return None
        seat, frame = move
        seq, sent_at = self.seen[seat]["seq"], time.perf_counter()
        await self.sockets[seat].send(orjson.dumps(frame), text=True)
        await self.both_pass(seq)
        return self.seen_at[1 - seat] - sent_at

    async def both_pass(self, seq: int) -> None:
        async with asyncio.timeout(PATIENCE):
            while min(view["seq"] for view in self.seen) <= seq:
                self._changed.clear()
                await self._changed.wait()

    async def _read(self, seat: int) -> None:
        with suppress(ConnectionClosed):
            async for text in self.sockets[seat]:
                if "seq" in (frame := orjson.loads(text)):
                    self.seen[seat], self.seen_at[seat] = frame, time.perf_counter()
                    self.frames, self.bytes = self.frames + 1, self.bytes + len(text)
                    self._changed.set()


class RealTable(Table):
    def __init__(self, code: str, closes: bool) -> None:
        super().__init__(code)
        self.closes = closes

    def next_move(self) -> tuple[int, Frame] | None:
        answers = ((seat, answer_to(view, self.closes)) for seat, view in enumerate(self.seen))
        return next(((seat, frame) for seat, frame in answers if frame), None)


class FloorTable(Table):
    def next_move(self) -> tuple[int, Frame]:
        seq = self.seen[0]["seq"]
        return seq // 2 % 2, {"type": "discard", "seq": seq + 1, "card": "12e"}
