"""Each prints its figures, and gives the targets that it measures."""

import asyncio
import math
import random
import statistics
import time
from typing import NamedTuple

from benchmarks.load.crowds import (
    Crowd,
    Figures,
    FloorCrowd,
    RealCrowd,
    cpu_seconds_of,
    few_at_once,
)
from benchmarks.load.tables import RealTable, Table
from tests.servers import Site
from tests.socket_player import SocketPlayer

PACE = 3
# About a round and a half, so that rounds end and begin at their usual rate.
MOST_MOVES_BEFORE = 80
WINDOWS, WINDOW_SECONDS = 3, 9
TABLES_A_STEP, MOST_TABLES, STEP_SECONDS = 250, 8000, 21
LONGEST_DELAY_MS = 100
GAMES_AT_FIRST = 150
PAUSE_SECONDS = 0.7
MEBIBYTE = 2**20


class Target(NamedTuple):
    name: str
    value: float
    bound: float
    at_least: bool = False

    @property
    def is_met(self) -> bool:
        return self.value >= self.bound if self.at_least else self.value <= self.bound


async def _in_turns(crowds: dict[str, Crowd]) -> list[Figures]:
    """All at the rate of 1,000 tables, in turns, so that the machine's moods fall on all alike."""
    figures = {name: Figures() for name in crowds}
    for _ in range(WINDOWS):
        for name, crowd in crowds.items():
            await crowd.play(WINDOW_SECONDS, PACE * len(crowd.tables) / 1000, figures[name])
    for name, each in figures.items():
        print(f"{name:>18}: {each}")
    return list(figures.values())


async def _memory_a_socket(crowd: Crowd, tables: int) -> float:
    await crowd.grow_to(20)
    await crowd.play(2, 0.3)
    before = crowd.memory
    await crowd.grow_to(tables)
    await crowd.play(2 * PACE, PACE)
    return (crowd.memory - before) / (2 * (tables - 20))


async def _print_what_the_services_spend(crowd: Crowd) -> None:
    before = {program: cpu_seconds_of(program) for program in ("postgres", "redis-server")}
    moves = len((await crowd.play(WINDOW_SECONDS, PACE)).delays)
    for program, seconds in before.items():
        spent = cpu_seconds_of(program) - seconds
        print(f"{program}: {1000 * spent / moves:.2f} ms of CPU a move")


async def cost(site: Site) -> list[Target]:
    few, many = (RealCrowd(site, most_moves=MOST_MOVES_BEFORE) for _ in range(2))
    memory = await _memory_a_socket(many, 1000)
    few_floor, many_floor = (FloorCrowd(site, many.view_bytes) for _ in range(2))
    await _print_what_the_services_spend(many)
    floor_memory = await _memory_a_socket(many_floor, 1000)
    for crowd in (few, few_floor):
        await crowd.grow_to(100)
    print(f"a view has {many.view_bytes} bytes")
    print(f"an open socket takes {memory / 1024:.0f} KiB; on the floor {floor_memory / 1024:.0f}")
    at_1000, floor_at_1000, at_100, floor_at_100 = await _in_turns(
        {
            "1,000 tables": many,
            "floor, 1,000": many_floor,
            "100 tables": few,
            "floor, 100": few_floor,
        }
    )
    return [
        Target("CPU to the floor's, 100 tables", at_100.cpu_ms / floor_at_100.cpu_ms, 1.1),
        Target("CPU to the floor's, 1,000 tables", at_1000.cpu_ms / floor_at_1000.cpu_ms, 1.1),
        Target("CPU at 1,000 tables to 100", at_1000.cpu_ms / at_100.cpu_ms, 1.2),
        Target("a socket's memory to the floor's", memory / floor_memory, 2),
    ]


async def split(site: Site) -> list[Target]:
    """Each table is also open on a second process, so every move passes through Redis."""
    crowd, other = RealCrowd(site, most_moves=MOST_MOVES_BEFORE), RealCrowd(site)
    await crowd.grow_to(100)
    onlookers = [RealTable(table.code, closes=False) for table in crowd.tables]
    for onlooker in onlookers:
        await onlooker.sit(other.url, f"/ws/tables/{onlooker.code}/")
    await crowd.play(2, 0.3)
    await (floor := FloorCrowd(site, crowd.view_bytes)).grow_to(100)
    ours, floors = await _in_turns({"100 tables": crowd, "floor, 100": floor})
    return [Target("CPU to the floor's, through Redis", ours.cpu_ms / floors.cpu_ms, 1.1)]


async def rounds(site: Site) -> list[Target]:
    # Nobody closes or goes out, so every game stays in its round.
    crowds: dict[str, Crowd] = {
        f"round {number}": RealCrowd(site, closes=False, in_round=number, limit=10_000)
        for number in (20, 1)
    }
    for crowd in crowds.values():
        await crowd.grow_to(100)
    late, early = await _in_turns(crowds)
    return [Target("CPU in round 20 to round 1", late.cpu_ms / early.cpu_ms, 1.2)]


async def _most_tables_held(name: str, crowd: Crowd) -> int:
    held = 0
    for count in range(TABLES_A_STEP, MOST_TABLES + 1, TABLES_A_STEP):
        await crowd.grow_to(count)
        await crowd.play(PACE, PACE)
        figures = await crowd.play(STEP_SECONDS, PACE)
        print(f"{name:>6}, {count:5} tables: {figures}")
        if figures.delay_ms(99) < LONGEST_DELAY_MS:
            held = count
        # One miss may be the machine's hiccup; two in a row are the limit.
        elif count > held + TABLES_A_STEP:
            break
    return held


async def capacity(site: Site) -> list[Target]:
    real = RealCrowd(site, most_moves=MOST_MOVES_BEFORE)
    held = await _most_tables_held("site", real)
    # The floor gets the machine to itself.
    site.kill_all()
    floor_held = await _most_tables_held("floor", FloorCrowd(site, real.view_bytes))
    return [Target("tables held to the floor's", held / floor_held, 0.9, at_least=True)]


async def _play_whole(crowd: RealCrowd, code: str, sessions: list[str]) -> None:
    players = [SocketPlayer([crowd.url], code, session) for session in sessions]
    await asyncio.gather(*(player.play_to_the_end() for player in players))


async def growth(site: Site) -> list[Target]:
    crowd, memory = RealCrowd(site), []
    for tenth in range(1, 11):
        games = await crowd.seat(GAMES_AT_FIRST, limit=1, rated=True)
        await few_at_once((_play_whole(crowd, **game) for game in games), 20)
        memory.append(crowd.memory)
        print(f"after {tenth * GAMES_AT_FIRST:5} games: {memory[-1] / MEBIBYTE:.1f} MiB")
    # The allocator alone moves it by a percent or two.
    return [Target("memory after ten times the games", memory[-1] / memory[0], 1.02)]


async def lateness(site: Site) -> list[Target]:
    crowd = RealCrowd(site, most_moves=40, closes=False)
    await crowd.grow_to(220)
    due = [each for each in crowd.tables if each.seen[0]["turn"] is not None][:200]
    finished = await crowd.seat(120, limit=50, in_round=100)
    players = [
        SocketPlayer([crowd.url], game["code"], game["sessions"][0], think=0.3)
        for game in await crowd.seat(50, computer="expert")
    ]
    playing = asyncio.gather(*(player.play_to_the_end() for player in players))
    await asyncio.to_thread(site.backstage, "ask_for_reviews", [each["code"] for each in finished])
    worst = 0.0
    # At four points of the sweep's second. Each player misses twice; a third would end the game.
    for offset in (0, 0.25, 0.5, 0.75):
        moves_before = sum(len(player.sent) for player in players)
        late = await _time_out(site, due, time.time() // 1 + 4 + offset)
        moves = sum(len(player.sent) for player in players) - moves_before
        reviews = site.backstage("reviews_waiting")
        assert moves, "The computers did not play."
        assert reviews, "The reviews were over too soon."
        print(f"{len(late)} timeouts, seen {min(late):.2f} to {max(late):.2f} s after the deadline")
        worst = max(worst, *late)
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)
    return [Target("the latest timeout, in seconds", worst, 2)]


async def _time_out(site: Site, tables: list[Table], first: float) -> list[float]:
    async def seen_at(table: Table, seq: int) -> float:
        await table.both_pass(seq)
        return time.time()

    seeing = asyncio.gather(*(seen_at(table, table.seen[0]["seq"]) for table in tables))
    codes = [table.code for table in tables]
    deadlines = await asyncio.to_thread(site.backstage, "fall_due", codes, first, first + 1)
    return [seen - deadline for seen, deadline in zip(await seeing, deadlines, strict=True)]


async def experts(site: Site) -> list[Target]:
    """150 people play the expert, and move every three seconds."""
    crowd, replies = RealCrowd(site), list[float]()

    async def play(code: str, sessions: list[str], until: float) -> None:
        table = RealTable(code, closes=False)
        await table.sit(crowd.url, f"/ws/tables/{code}/", sessions[0])
        # The expert's side is taken to have seen everything.
        table.seen[1] = {"seq": math.inf, "phase": "", "turn": None}
        await table.both_pass(0)
        await asyncio.sleep(random.uniform(0, 2 * PACE))
        while time.perf_counter() < until and (view := table.seen[0])["phase"] != "over":
            if view["turn"] == 1:
                await table.both_pass(view["seq"])
                continue
            if await table.move() is None:
                await table.both_pass(view["seq"])
            elif (view := table.seen[0])["turn"] == 1:
                handed_over_at = table.seen_at[0]
                await table.both_pass(view["seq"])
                replies.append(table.seen_at[0] - handed_over_at)
            await asyncio.sleep(PACE)

    games = await crowd.seat(150, computer="expert", limit=10_000)
    await asyncio.gather(*(play(**game, until=time.perf_counter() + 60) for game in games))
    print(
        f"{len(replies)} replies after {statistics.median(replies):.2f} s (median), "
        f"and {max(replies):.2f} s at worst, with a pause of {PAUSE_SECONDS} s"
    )
    return [
        Target("the slowest reply, in seconds beyond its pause", max(replies) - PAUSE_SECONDS, 1)
    ]
