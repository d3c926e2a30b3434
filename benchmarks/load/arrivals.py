"""What it costs to let sockets in: a few at a time, and all at once."""

import asyncio
import statistics
import time
from contextlib import AsyncExitStack, suppress
from itertools import count
from typing import Any

from websockets.exceptions import WebSocketException

from benchmarks.load.crowds import ARRIVING_AT_ONCE, Crowd, FloorCrowd, RealCrowd, few_at_once
from benchmarks.load.scenarios import MOST_MOVES_BEFORE, Target
from tests.servers import Site
from tests.socket_player import LONGEST_HANDSHAKE, LONGEST_SILENCE, open_socket, pause_after

VIEW_BYTES = 2500
Knock = tuple[str, str | None]
"""A socket's path, and its session."""


async def _knocks(real: RealCrowd, tables: int) -> tuple[list[Knock], list[Knock]]:
    """For the site and for the floor. Half of the site's tables have some chat."""
    games = await real.seat(tables, most_moves=MOST_MOVES_BEFORE)
    await asyncio.to_thread(
        real.site.backstage, "tests.crowds:greet", [game["code"] for game in games[::2]]
    )
    ours: list[Knock] = [
        (f"/ws/tables/{game['code']}/", each) for game in games for each in game["sessions"]
    ]
    return ours, [(f"/{game['code']}/{VIEW_BYTES}", None) for game in games for _ in range(2)]


async def _with_a_view(crowd: Crowd, path: str, session: str | None) -> Any:
    """Comes again as a browser does."""
    for failures in count():
        with suppress(OSError, WebSocketException):
            socket = await open_socket(crowd.url, path, session, open_timeout=LONGEST_HANDSHAKE)
            async with AsyncExitStack() as closing:
                closing.callback(socket.transport.abort)
                while '"view"' not in await asyncio.wait_for(socket.recv(), LONGEST_SILENCE):
                    pass
                closing.pop_all()
            return socket
        await asyncio.sleep(pause_after(failures))
    return None


async def _cpu_ms(crowd: Crowd, knocks: list[Knock], at_once: int) -> tuple[float, float]:
    """For opening a socket, and for closing it."""
    sockets = []

    async def come(knock: Knock) -> None:
        sockets.append(await _with_a_view(crowd, *knock))

    before = crowd.cpu_seconds
    await few_at_once(map(come, knocks), at_once)
    opened = await _when_quiet(crowd)
    await few_at_once((each.close() for each in sockets), at_once)
    closed = await _when_quiet(crowd)
    return 1000 * (opened - before) / len(knocks), 1000 * (closed - opened) / len(knocks)


async def _when_quiet(crowd: Crowd) -> float:
    while True:
        before = crowd.cpu_seconds
        await asyncio.sleep(0.3)
        if crowd.cpu_seconds - before < 0.05:
            return crowd.cpu_seconds


async def opening(site: Site) -> list[Target]:
    real, floor = RealCrowd(site), FloorCrowd(site, VIEW_BYTES)
    for at_once, tables in ((1, 200), (2 * ARRIVING_AT_ONCE, 500)):
        ours, floors = await _knocks(real, tables)
        opens, closes = await _cpu_ms(real, ours, at_once)
        floor_opens, floor_closes = await _cpu_ms(floor, floors, at_once)
        ratio = opens / floor_opens
        print(
            f"{at_once} at a time: opening takes {opens:.1f} ms of CPU and closing {closes:.1f}; "
            f"on the floor {floor_opens:.1f} and {floor_closes:.1f}"
        )
    return [Target("CPU for opening a socket to the floor's, at 8 tables at a time", ratio, 4)]


async def _seconds_for_all(name: str, crowd: Crowd, knocks: list[Knock]) -> float:
    began, sockets = time.perf_counter(), []

    async def wait(knock: Knock) -> float:
        sockets.append(await _with_a_view(crowd, *knock))
        return time.perf_counter() - began

    waits = await asyncio.gather(*map(wait, knocks))
    print(
        f"{name:>6}: half of {len(waits)} sockets had a view after "
        f"{statistics.median(waits):.1f} s, and all after {max(waits):.1f} s"
    )
    return max(waits)


async def reconnect(site: Site) -> list[Target]:
    """As after a restart: all sockets come at once."""
    real = RealCrowd(site)
    ours, floors = await _knocks(real, 1000)
    floor_seconds = await _seconds_for_all("floor", FloorCrowd(site, VIEW_BYTES), floors)
    site.parts["floor"].kill()
    seconds = await _seconds_for_all("site", real, ours)
    return [Target("time until all have a view to the floor's", seconds / floor_seconds, 5)]
