"""What players notice of a restart, a stall, long work, and more newcomers than fit."""

import asyncio
import time
from contextlib import AsyncExitStack

from benchmarks.load.scenarios import Target
from tests.faults import disturbances
from tests.faults.disturbances import CLOCK_SECONDS, Crowd, Noticed
from tests.servers import Site
from tests.services import until

TABLES, TABLES_BESIDE_LONG_WORK = 300, 100
SLOWEST_MOVE_SECONDS = 0.5
# Five times the usual pace. Otherwise the generator would be full before the site.
HURRIED_PACE, HURRIED_STEP = 0.6, 60


async def _in_the_end(crowd: Crowd) -> Noticed:
    """A turn that was lost in the disturbance may be played only a whole clock later."""
    await asyncio.sleep(CLOCK_SECONDS + 5)
    noticed: Noticed = await crowd.noticed()
    print(noticed)
    return noticed


async def restart(site: Site) -> list[Target]:
    async with Crowd(site, [site.serve().url], TABLES) as crowd:
        stopped, back = await disturbances.restart(crowd)
        print(f"stopped after {stopped:.1f} s; everybody was back after {back:.1f} s")
        noticed = await _in_the_end(crowd)
    return [Target("turns lost", noticed.turns_lost, 0)]


async def stall(site: Site) -> list[Target]:
    servers = [site.serve("--no-worker", name=name) for name in ("web", "web2")]
    async with Crowd(site, [each.url for each in servers], TABLES) as crowd:
        await disturbances.stall(servers[1])
        noticed = await _in_the_end(crowd)
    return [
        Target("turns lost", noticed.turns_lost, 0),
        Target("sockets sent away", noticed.sent_away, 0),
    ]


async def _unnoticed(crowd: Crowd) -> list[Target]:
    print(noticed := await crowd.noticed())
    crowd.forget()
    return [
        Target("the slowest move, in seconds", max(noticed.delays), SLOWEST_MOVE_SECONDS),
        Target("banners", noticed.banners, 0),
    ]


async def clean_up(site: Site) -> list[Target]:
    site.backstage("tests.histories:guests_who_played", 500)
    async with Crowd(site, [site.serve().url], TABLES_BESIDE_LONG_WORK) as crowd:
        print(f"500 guests were forgotten in {await disturbances.forget_guests(crowd):.0f} s")
        return await _unnoticed(crowd)


async def rebuild(site: Site) -> list[Target]:
    seconds, targets = {}, []
    for games, more in ((1250, 1250), (5000, 3750)):
        site.backstage("tests.histories:rated_games", more, players=more // 10)
        async with Crowd(site, [site.serve().url], TABLES_BESIDE_LONG_WORK) as crowd:
            seconds[games] = await disturbances.rebuild_rankings(crowd)
            print(f"the rankings of {games} games were rebuilt in {seconds[games]:.1f} s")
            targets = await _unnoticed(crowd)
            site.backstage("tests.crowds:abort", crowd.codes)
        site.web.stop()
    in_proportion = seconds[5000] / seconds[1250] / 4
    return [*targets, Target("time for a game, among 5,000 to among 1,250", in_proportion, 1.2)]


def _told_to_wait(crowd: Crowd) -> int:
    return sum(bool(each.view and each.view["table"]["waits_for_room"]) for each in crowd.players)


def _begun(crowd: Crowd) -> int:
    return sum(bool(each.view and each.view["seq"]) for each in crowd.players)


async def overload(site: Site) -> list[Target]:
    """Adds tables until the site says that it is full, and then offers it as many again."""
    url, crowds = site.serve("--no-worker").url, list[Crowd]()
    async with AsyncExitStack() as stack:

        async def offer(tables: int) -> Crowd:
            new = Crowd(site, [url], tables, HURRIED_PACE, waiting=True, seconds=CLOCK_SECONDS)
            await new.come(await new.seat())
            crowds.append(stack.push_async_exit(new))
            await new.all_are_in()
            return new

        # Their arrival alone may fill it for a moment.
        while not (crowds and _told_to_wait(crowds[-1])):
            await _delays_over([await offer(HURRIED_STEP)], 8)
        running, held = crowds[:-1], sum(map(_begun, crowds)) // 2
        print(f"it is full at {held} tables that move every {HURRIED_PACE} s")
        new = await offer(held)
        delays = sorted(await _delays_over(running, 40))
        told, begun = _told_to_wait(new), _begun(new)
        print(
            f"of {held} more tables {begun // 2} began, and {told // 2} were told to wait; running "
            f"games' moves took {1000 * delays[len(delays) // 2]:.0f} ms (median), "
            f"{1000 * delays[len(delays) * 99 // 100]:.0f} ms (99th)"
        )
        noticed = [await each.noticed() for each in running]
        for each in crowds[:-1]:
            await each.__aexit__()
            await each.backstage("tests.crowds:abort", each.codes)
        ended = time.perf_counter()
        await until(lambda: _begun(new) > 0.8 * len(new.players), "the newcomers", 300)
        print(f"four in five had begun {time.perf_counter() - ended:.0f} s after the others ended")
    return [
        Target("turns lost", sum(each.turns_lost for each in noticed), 0),
        Target("sockets sent away", sum(each.sent_away for each in noticed), 0),
        Target("newcomers who neither played nor were told", 2 * held - begun - told, 0),
        Target("most attempts of a newcomer", max(each.attempts for each in new.players), 2),
    ]


async def _delays_over(crowds: list[Crowd], seconds: float) -> list[float]:
    for each in crowds:
        each.forget()
    await asyncio.sleep(seconds)
    return [delay for crowd in crowds for each in crowd.players for delay in each.delays]
