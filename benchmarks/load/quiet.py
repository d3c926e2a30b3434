"""What a site costs without games: its largest pages, and doing nothing."""

import asyncio
from collections.abc import Callable
from functools import partial

import httpx
import psutil

from benchmarks.load.scenarios import Target
from tests.servers import Site
from tests.services import Service

REQUESTS, WINDOWS = 20, 5
IDLE_SECONDS = 60


def _cpu_seconds(service: Service) -> float:
    return sum(psutil.Process(service.pid).cpu_times()[:2])


def _cpu_ms(
    server: Service, url: str, path: str, session: str, change: Callable[[], object] = tuple
) -> float:
    """For one viewer's page, where twenty load it after each change."""
    spent = 0.0
    with httpx.Client(base_url=url, cookies={"sessionid": session}, trust_env=False) as browser:
        browser.get(path).raise_for_status()
        for _ in range(WINDOWS):
            change()
            before = _cpu_seconds(server)
            for _ in range(REQUESTS):
                browser.get(path).raise_for_status()
            spent += _cpu_seconds(server) - before
    return 1000 * spent / REQUESTS / WINDOWS


async def club(site: Site) -> list[Target]:
    """On SQLite, so that the database's CPU counts too."""
    clubs = [site.backstage("tests.histories:club", *size) for size in ((10, 50), (500, 5000))]
    web = site.serve()
    small, large = (
        _cpu_ms(
            web,
            web.url,
            path,
            session,
            partial(site.backstage, "tests.histories:finish_a_game_in", path),
        )
        for path, session in clubs
    )
    print(f"a club of 10 with 50 games: {small:.1f} ms of CPU; of 500 with 5,000: {large:.1f} ms")
    return [Target("CPU to the small club's", large / small, 2)]


async def front_page(site: Site) -> list[Target]:
    site.env["CHINCHON_AWAY_SECONDS"] = "3600"
    web, session = site.serve(), site.backstage("session_for", "Ana")
    empty = _cpu_ms(web, web.url, "/", session)
    open_tables = partial(site.backstage, "crowd", waiting=True, seat_count=3)
    open_tables(47)
    full = _cpu_ms(web, web.url, "/", session, partial(open_tables, 1))
    print(f"empty: {empty:.1f} ms of CPU; with 50 tables: {full:.1f} ms")
    return [Target("CPU to the empty page's", full / empty, 1.5)]


async def _idle_percent(parts: dict[str, Service]) -> list[Target]:
    await asyncio.sleep(10)
    before = {name: _cpu_seconds(part) for name, part in parts.items()}
    await asyncio.sleep(IDLE_SECONDS)
    spent = {
        name: 100 * (_cpu_seconds(parts[name]) - at) / IDLE_SECONDS for name, at in before.items()
    }
    print(", ".join(f"{name}: {percent:.1f}%" for name, percent in spent.items()))
    return [Target("percent of a core", sum(spent.values()), 2)]


async def idle(site: Site) -> list[Target]:
    site.serve()
    return await _idle_percent(site.parts)


async def idle_public(site: Site) -> list[Target]:
    site.serve("--no-worker")
    return await _idle_percent(site.parts)
