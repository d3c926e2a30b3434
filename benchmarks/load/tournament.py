"""A stage begins for 256 players, and its results come in, while other tables play."""

import asyncio
import json
import math
import random
import re
import statistics
import time
from collections.abc import Awaitable
from typing import TypeVar

import httpx

from benchmarks.load.crowds import Figures, RealCrowd, few_at_once
from benchmarks.load.scenarios import LONGEST_DELAY_MS, PACE, Target
from benchmarks.load.tables import RealTable
from tests.servers import Site
from tests.socket_player import open_socket

Answer = TypeVar("Answer")

PLAYERS, STAGES, OTHER_TABLES = 256, 8, 100
RESULTS, RETRY_SECONDS, SETTLING_SECONDS = 20, 5, 5


class Part:
    """A live part, which is loaded when `static/js/live_parts.js` would load it."""

    def __init__(self, entrant: "Entrant", name: str, pause: float) -> None:
        self.entrant, self.path, self.pause = entrant, f"{entrant.page}?part={name}", pause
        self.loaded_at, self.planned = time.perf_counter(), list[asyncio.TimerHandle]()
        self.live_tables: list[tuple[float, int]] = []

    def hear(self) -> None:
        since = time.perf_counter() - self.loaded_at
        self.plan(max(self.pause - since, random.random() * self.pause))

    def plan(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if not self.planned or self.planned[0].when() > loop.time() + seconds:
            self.stop()
            self.planned.append(loop.call_later(seconds, self.entrant.start, self))

    def showed_at(self, live_tables: int) -> float:
        return min((at for at, live in self.live_tables if live <= live_tables), default=math.inf)

    def stop(self) -> None:
        while self.planned:
            self.planned.pop().cancel()

    async def load(self) -> None:
        self.stop()
        self.loaded_at = time.perf_counter()
        if (html := await self.entrant.get_part(self.path)) is None:
            self.plan(RETRY_SECONDS * (1 + random.random()))
            return
        self.live_tables.append((time.perf_counter(), html.count("meeting--live")))


class Entrant:
    """Does what a browser on the tournament's page does: it follows the call to its table."""

    def __init__(self, pages: str, sockets: str, code: str, session: str) -> None:
        self.sockets, self.page, self.session = sockets, f"/tournaments/{code}/", session
        self.client = httpx.AsyncClient(
            base_url=pages,
            headers={"Accept-Language": "en"},
            cookies={"sessionid": session},
            timeout=60,
            trust_env=False,
            verify=False,
        )
        self.loading, self.put_off = list[asyncio.Task[None]](), 0

    async def get(self, path: str) -> str:
        return (await self.client.get(path)).raise_for_status().text

    async def get_part(self, path: str) -> str | None:
        """None if the site is full."""
        page = await self.client.get(path)
        if page.status_code != httpx.codes.SERVICE_UNAVAILABLE:
            return page.raise_for_status().text
        self.put_off += 1
        return None

    def start(self, part: Part) -> None:
        if self.is_on_the_page:
            self.loading.append(asyncio.create_task(part.load()))

    async def open_the_page(self) -> None:
        html, self.is_on_the_page = await self.get(self.page), True
        own, board = map(float, re.findall(r'data-pause="(\d+)"', html))
        self.own, self.board = Part(self, "own", own), Part(self, "board&language=en", board)
        self.inbox = await open_socket(self.sockets, "/ws/inbox/", self.session, max_queue=None)
        topics = re.findall(r"\btournament\.\w{16}\b", html)[:1]
        await self.inbox.send(json.dumps({"type": "follow", "topics": topics}))
        self.following = asyncio.create_task(self._follow())

    async def _follow(self) -> str:
        """Until the call. Gives the table's address."""
        while "table" not in (frame := json.loads(await self.inbox.recv())):
            if any("." in topic for topic in frame.get("topics", ())):
                self.own.hear()
                self.board.hear()
            elif frame["type"] == "nudge":
                self.own.plan(0)
        self.is_on_the_page, self.called_at = False, time.perf_counter()
        return str(frame["table"])

    async def go_when_called(self) -> None:
        path = await self.following
        await self.inbox.close()
        self.table = RealTable(path.split("/")[2], closes=False)
        await self.get(path)
        await self.table.sit(self.sockets, f"/ws{path}", self.session)
        await asyncio.gather(*map(self.get_part, ("/inbox/", f"{path}tournament/?part")))
        # This side has only its own socket, so the other seat is taken to have seen the start.
        self.table.seen[1] = {"seq": 1}
        await self.table.both_pass(0)


async def _while_playing(
    crowd: RealCrowd, name: str, work: Awaitable[Answer]
) -> tuple[Answer, float]:
    """Also gives the 99th percentile of the other tables' moves."""
    figures, task = Figures(), asyncio.ensure_future(work)
    while not task.done():
        await crowd.play(PACE, PACE, figures)
    print(f"{name:>18}: {figures}, {1000 * max(figures.delays):.0f} ms (slowest)")
    return task.result(), figures.delay_ms(99)


async def _begin_a_stage(site: Site, code: str, entrants: list[Entrant]) -> tuple[float, float]:
    """Gives the seconds for pairing, and until the last call."""
    began = time.perf_counter()
    going = asyncio.gather(*(each.go_when_called() for each in entrants))
    pairing: float = await asyncio.to_thread(site.backstage, "seconds_to_pair", code)
    await going
    print(f"all {PLAYERS // 2} tables were playing after {time.perf_counter() - began:.1f} s")
    return pairing, max(each.called_at for each in entrants) - began


async def _ages_of_standings(site: Site, entrants: list[Entrant]) -> list[float]:
    """A game ends each second. Gives the time until each viewer's board has shown each."""
    await few_at_once((each.open_the_page() for each in entrants), 2)
    await asyncio.sleep(SETTLING_SECONDS)
    ended_at = []
    for code in sorted({each.table.code for each in entrants})[:RESULTS]:
        await asyncio.to_thread(site.backstage, "decide_table", code)
        ended_at.append(time.perf_counter())
        await asyncio.sleep(1)
    await asyncio.sleep(3 * RETRY_SECONDS)
    for each in entrants:
        each.following.cancel()
        each.is_on_the_page = False
    await asyncio.gather(*(task for each in entrants for task in each.loading))
    return [
        each.board.showed_at(PLAYERS // 2 - number - 1) - ended
        for each in entrants
        for number, ended in enumerate(ended_at)
    ]


async def tournament(site: Site) -> list[Target]:
    """Pages have a process of their own, as behind nginx."""
    crowd, pages = RealCrowd(site, closes=False, seconds=120), site.serve("--no-worker")
    await crowd.grow_to(OTHER_TABLES)
    code, sessions = await asyncio.to_thread(site.backstage, "large_tournament", PLAYERS, STAGES)
    entrants = [Entrant(pages.url, crowd.url, code, session) for session in sessions]
    await few_at_once((each.open_the_page() for each in entrants), 2)
    await asyncio.sleep(SETTLING_SECONDS)
    await _while_playing(crowd, "before", asyncio.sleep(2 * PACE))
    (pairing, last_call), delay = await _while_playing(
        crowd, "while it begins", _begin_a_stage(site, code, entrants)
    )
    ages, _ = await _while_playing(crowd, "while results come", _ages_of_standings(site, entrants))
    print(f"a result was on a board after {statistics.median(ages):.1f} s (median)")
    print(f"{sum(each.put_off for each in entrants)} parts of pages had to give way")
    pairings = [pairing]
    for _ in range(STAGES - 1):
        await asyncio.to_thread(site.backstage, "decide_stage_at_random", code)
        pairings.append(await asyncio.to_thread(site.backstage, "seconds_to_pair", code))
    print(f"pairing a stage took {', '.join(f'{each:.2f}' for each in pairings)} s")
    return [
        Target("the slowest pairing, in seconds", max(pairings), 2),
        Target("the last call, in seconds", last_call, 20),
        Target("the oldest standings, in seconds", max(ages), 5),
        Target("a move elsewhere as it begins, 99th percentile, in ms", delay, LONGEST_DELAY_MS),
    ]
