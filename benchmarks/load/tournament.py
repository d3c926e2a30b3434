"""A tournament's stages begin for 256 players, while other tables play on the same process."""

import asyncio
import json
import re
import time

import httpx

from benchmarks.load.crowds import Figures, RealCrowd, few_at_once
from benchmarks.load.scenarios import LONGEST_DELAY_MS, PACE, Target
from benchmarks.load.tables import RealTable
from tests.servers import Site
from tests.socket_player import open_socket

PLAYERS, STAGES, OTHER_TABLES = 256, 8, 100


class Entrant:
    """Does what a browser on the tournament's page does: it follows the call to its table."""

    def __init__(self, url: str, code: str, session: str, client: httpx.AsyncClient) -> None:
        self.url, self.page, self.session = url, f"/tournaments/{code}/", session
        self.client = client

    async def get(self, path: str) -> str:
        page = await self.client.get(path, headers={"Cookie": f"sessionid={self.session}"})
        return page.raise_for_status().text

    async def connect(self) -> None:
        self.inbox = await open_socket(self.url, "/ws/inbox/", self.session, max_queue=None)
        await self.inbox.recv()

    async def go_when_called(self, first_load: float, pause_seconds: float) -> RealTable:
        # While a stage begins its topic is nudged all the time, so a page loads after each pause.
        load_at, frame = time.perf_counter() + first_load, dict[str, str]()
        while "table" not in frame:
            try:
                async with asyncio.timeout(max(0, load_at - time.perf_counter())):
                    frame = json.loads(await self.inbox.recv())
                if "seats" in frame.get("topics", ()) and "table" not in frame:
                    await self.load(f"{self.page}?part=own", "/inbox/", "/way-back/")
            except TimeoutError:
                load_at += pause_seconds
                await self.load(f"{self.page}?part=own", f"{self.page}?part=board")
        await self.inbox.close()
        table = RealTable(frame["table"].split("/")[2], closes=False)
        await self.get(frame["table"])
        await table.sit(self.url, f"/ws{frame['table']}", self.session)
        await self.load("/inbox/", f"{frame['table']}tournament/?part")
        return table

    async def load(self, *paths: str) -> None:
        await asyncio.gather(*map(self.get, paths))


async def tournament(site: Site) -> list[Target]:
    crowd = RealCrowd(site, closes=False, seconds=120)
    await crowd.grow_to(OTHER_TABLES)
    code, sessions = await asyncio.to_thread(site.backstage, "large_tournament", PLAYERS, STAGES)
    limits = httpx.Limits(max_connections=None)
    async with httpx.AsyncClient(
        base_url=crowd.url, limits=limits, trust_env=False, timeout=60
    ) as client:
        entrants = [Entrant(crowd.url, code, session, client) for session in sessions]
        await few_at_once((each.connect() for each in entrants), 8)
        pause_seconds = float(
            re.findall(r'data-pause="(\d+)"', await entrants[0].get(entrants[0].page))[0]
        )
        print(f"{'before':>18}: {await crowd.play(3 * PACE, PACE)}")

        async def begin_a_stage() -> float:
            going = [
                asyncio.create_task(
                    each.go_when_called(pause_seconds * number / PLAYERS, pause_seconds)
                )
                for number, each in enumerate(entrants)
            ]
            seconds: float = await asyncio.to_thread(site.backstage, "seconds_to_pair", code)
            for table in await asyncio.gather(*going):
                await _until_it_begins(table)
            return seconds

        began, figures, stage = time.perf_counter(), Figures(), asyncio.create_task(begin_a_stage())
        while not stage.done():
            await crowd.play(PACE, PACE, figures)
    pairings = [await stage]
    print(f"{'while it begins':>18}: {figures}, {1000 * max(figures.delays):.0f} ms (slowest)")
    print(f"all {PLAYERS // 2} tables were playing within {time.perf_counter() - began:.0f} s")
    for _ in range(STAGES - 1):
        await asyncio.to_thread(site.backstage, "decide_stage_at_random", code)
        pairings.append(await asyncio.to_thread(site.backstage, "seconds_to_pair", code))
    print(
        f"pairing a stage and opening its tables: {', '.join(f'{each:.2f}' for each in pairings)} s"
    )
    return [
        Target("the slowest pairing, in seconds", max(pairings), 2),
        Target("a move elsewhere, 99th percentile, in ms", figures.delay_ms(99), LONGEST_DELAY_MS),
    ]


async def _until_it_begins(table: RealTable) -> None:
    # This side has only its own socket, so the other seat is taken to have seen the start.
    table.seen[1] = {"seq": 1}
    await table.both_pass(0)
