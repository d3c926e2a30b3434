"""A Daphne process with its tables, and what it costs to keep them playing."""

import asyncio
import statistics
import time
from abc import ABC, abstractmethod
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any
from uuid import uuid4

import psutil

from benchmarks.load.tables import FloorTable, RealTable, Table
from tests.servers import ROOT, Site
from tests.services import Service, free_port, listens

ARRIVING_AT_ONCE = 8


@dataclass
class Figures:
    seconds: float = 0
    cpu_seconds: float = 0
    stolen_seconds: float = 0
    delays: list[float] = field(default_factory=list)

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / len(self.delays)

    def delay_ms(self, percentile: int) -> float:
        return 1000 * statistics.quantiles(self.delays, n=100)[percentile - 1]

    def __str__(self) -> str:
        return (
            f"{len(self.delays) / self.seconds:5.0f} moves/s, {self.cpu_ms:.2f} ms of CPU a move, "
            f"seen after {self.delay_ms(50):.1f} ms (median), {self.delay_ms(99):.1f} ms (99th), "
            f"{self.stolen_seconds / self.seconds:.0%} of a core stolen"
        )


def stolen_seconds() -> float:
    """What a virtual machine's host has kept from it. That shows in the 99th percentile."""
    return getattr(psutil.cpu_times(), "steal", 0.0)


def cpu_seconds_of(program: str) -> float:
    """Of all its processes that this run started, ended ones included."""
    seconds = 0.0
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(each.cpu_times()[:4]) if each.name() == program else 0
    return seconds


async def few_at_once(jobs: Iterable[Coroutine[Any, Any, Any]], most: int) -> None:
    waiting = iter(jobs)

    async def work() -> None:
        for job in waiting:
            await job

    await asyncio.gather(*(work() for _ in range(most)))


class Crowd(ABC):
    def __init__(self, server: Service, url: str) -> None:
        self.url = url
        self.process = psutil.Process(server.pid)
        self.tables: list[Table] = []

    @abstractmethod
    async def grow_to(self, count: int) -> None: ...

    @property
    def memory(self) -> int:
        return self.process.memory_info().rss

    @property
    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    async def play(self, seconds: float, pace: float, figures: Figures | None = None) -> Figures:
        """Each table moves every `pace` seconds, from a random moment on."""
        figures, chance = figures or Figures(), Random(0)
        began, cpu_before, stolen_before = time.perf_counter(), self.cpu_seconds, stolen_seconds()

        async def keep_moving(table: Table, due: float) -> None:
            while due < began + seconds:
                await asyncio.sleep(due - time.perf_counter())
                if (delay := await table.move()) is None:
                    return
                figures.delays.append(delay)
                due += pace

        await asyncio.gather(*(keep_moving(t, began + pace * chance.random()) for t in self.tables))
        figures.seconds += time.perf_counter() - began
        figures.cpu_seconds += self.cpu_seconds - cpu_before
        figures.stolen_seconds += stolen_seconds() - stolen_before
        return figures


class RealCrowd(Crowd):
    def __init__(self, site: Site, closes: bool = True, **options: Any) -> None:
        server = site.serve("--no-worker", name=f"web-{uuid4().hex}")
        super().__init__(server, server.url)
        self.site, self.closes, self.options = site, closes, options

    @property
    def view_bytes(self) -> int:
        return sum(table.bytes for table in self.tables) // sum(each.frames for each in self.tables)

    async def seat(self, count: int, **options: Any) -> Any:
        return await asyncio.to_thread(self.site.backstage, "crowd", count, **options)

    async def grow_to(self, count: int) -> None:
        games = await self.seat(count - len(self.tables), **self.options)
        await few_at_once((self.open(**game) for game in games), ARRIVING_AT_ONCE)

    async def open(self, code: str, sessions: list[str]) -> None:
        table = RealTable(code, self.closes)
        for session in sessions:
            await table.sit(self.url, f"/ws/tables/{code}/", session)
        await table.both_pass(0)
        self.tables.append(table)


class FloorCrowd(Crowd):
    def __init__(self, site: Site, view_bytes: int) -> None:
        port = free_port()
        server = Service(
            site.command("python", "-m", "benchmarks.load.floor", port),
            site.folder / "floor.log",
            lambda: listens(port),
            env=site.env | {"DJANGO_SETTINGS_MODULE": "chinchon_site.settings"},
            cwd=ROOT,
        )
        site.parts["floor"] = server
        super().__init__(site.enter_context(server), f"http://127.0.0.1:{port}")
        self.view_bytes = view_bytes

    async def grow_to(self, count: int) -> None:
        more = count - len(self.tables)
        await few_at_once((self.open() for _ in range(more)), ARRIVING_AT_ONCE)

    async def open(self) -> None:
        table = FloorTable(uuid4().hex)
        for _ in range(2):
            await table.sit(self.url, f"/{table.code}/{self.view_bytes}")
        self.tables.append(table)
