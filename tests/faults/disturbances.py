"""What the site goes through while people play, and what they notice. Benchmarks use these too."""

import asyncio
import signal
import time
from dataclasses import dataclass
from random import Random

from tests.services import until
from tests.socket_player import SocketPlayer

PACE, CLOCK_SECONDS = 3, 15
STALL_SECONDS = 6
EAGER = {"DJANGO_SETTINGS_MODULE": "tests.eager_settings"}


@dataclass
class Noticed:
    turns_lost: int
    banners: int
    sent_away: int
    """Sockets that the server closed."""
    attempts: int
    """At connecting, by the player who made most."""
    delays: list[float]
    """From each move to its view."""

    def __str__(self):
        ordered = sorted(self.delays)
        median, slow = (1000 * ordered[len(ordered) * share // 100] for share in (50, 99))
        return (
            f"{self.turns_lost} turns lost, {self.banners} banners, {self.sent_away} sockets sent "
            f"away; {len(ordered)} moves took {median:.0f} ms (median), {slow:.0f} ms (99th), "
            f"{1000 * ordered[-1]:.0f} ms (slowest)"
        )


class Crowd:
    """Tables whose players move every three seconds, and never finish."""

    def __init__(self, site, urls, tables, pace=PACE, **options):
        self.site, self.urls, self.count, self.pace, self.options = (
            site,
            urls,
            tables,
            pace,
            options,
        )

    async def backstage(self, function, *arguments, **options):
        return await asyncio.to_thread(self.site.backstage, function, *arguments, **options)

    async def __aenter__(self):
        await self.come(await self.seat())
        await self.all_are_in()
        await self.backstage("tests.crowds:start_the_clocks", self.codes, CLOCK_SECONDS)
        await self.all_move_on()
        self.forget()
        return self

    async def seat(self):
        return await self.backstage("crowd", self.count, limit=10_000, **self.options)

    async def come(self, games):
        self.codes, chance = [game["code"] for game in games], Random(0)
        # Each table on one process, as nginx has it.
        self.players = [
            SocketPlayer(
                self.urls[number % len(self.urls) :] + self.urls[: number % len(self.urls)],
                game["code"],
                session,
                self.pace * chance.uniform(0.9, 1.1),
                closes=False,
                keeps_views=False,
            )
            for number, game in enumerate(games)
            for session in game["sessions"]
        ]
        self._playing = [asyncio.create_task(each.play_to_the_end()) for each in self.players]

    async def __aexit__(self, *error):
        for task in self._playing:
            task.cancel()
        await asyncio.gather(*self._playing, return_exceptions=True)

    async def all_are_in(self):
        await until(lambda: all(each.url for each in self.players), "every socket", 600)

    async def all_move_on(self):
        before = {each: each.view["seq"] for each in self.players}
        await until(lambda: all(each.view["seq"] > at for each, at in before.items()), "moves", 600)

    def forget(self):
        for each in self.players:
            each.others, each.delays, each.closed_with, each.attempts = [], [], [], 0

    async def noticed(self):
        await self.all_move_on()
        return Noticed(
            turns_lost=await self.backstage("tests.crowds:turns_lost", self.codes),
            banners=sum("message" in frame for each in self.players for frame in each.others),
            sent_away=sum(len(each.closed_with) for each in self.players),
            attempts=max(each.attempts for each in self.players),
            delays=[delay for each in self.players for delay in each.delays],
        )


async def restart(crowd):
    """Gives the seconds until the process had stopped, and until everybody was back."""
    began = time.perf_counter()
    await asyncio.to_thread(crowd.site.web.stop)
    assert crowd.site.web.process.returncode == 0
    stopped_after = time.perf_counter() - began
    await asyncio.to_thread(crowd.site.web.start)
    await crowd.all_are_in()
    return stopped_after, time.perf_counter() - began


async def stall(server, seconds=STALL_SECONDS):
    server.process.send_signal(signal.SIGSTOP)
    try:
        await asyncio.sleep(seconds)
    finally:
        server.process.send_signal(signal.SIGCONT)


async def forget_guests(crowd):
    """On a site with the `EAGER` settings. Gives the seconds that it took."""
    await crowd.backstage("tests.histories:let_guests_grow_old")
    return await _seconds_while(crowd, "tests.histories:guests_left")


async def rebuild_rankings(crowd):
    await crowd.backstage("tests.histories:void_the_first_game")
    return await _seconds_while(crowd, "tests.histories:is_rebuild_due")


async def _seconds_while(crowd, function):
    began = time.perf_counter()
    await until(lambda: not crowd.site.backstage(function), function, 600)
    return time.perf_counter() - began
