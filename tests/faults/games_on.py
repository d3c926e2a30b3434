"""Games that go on through a fault, and what must be true of them afterwards."""

import asyncio
import io
import json
import time

import httpx
from django.core.management import call_command
from django.utils import timezone

from games.engine.records import states_of
from games.engine.shuffle import Chance
from games.engine.state import Setup
from games.engine.storing import read_move, read_rules
from games.models import Game
from tests import deals
from tests.positions import view as view_of
from tests.servers import PLAIN_HTTP
from tests.services import until
from tests.socket_player import OF_THE_GAME, SocketPlayer

GAMES = 6
# So long that no turn runs out on a slow machine. One is cut short for each outage.
TURN_SECONDS = 120
THINKING_SECONDS = 0.4
# The site takes a silence of more than five seconds for an outage.
OUTAGE_SECONDS = 5.5


class GamesOn:
    def __init__(self, site, urls):
        self.site, self.urls = site, urls
        self.tables = {}

    @property
    def players(self):
        return [player for pair in self.tables.values() for player in pair]

    @property
    def moving(self):
        return [player for player in self.players if player.may_move.is_set()]

    async def __aenter__(self):
        options = {"limit": 1, "seconds": TURN_SECONDS, "rated": True, "waiting": True}
        # This deal ends in a few moves once the players are told to close.
        options["secret"] = f"{deals.CLOSES_AT_ONCE:064x}"
        games = await self._backstage("crowd", GAMES, **options)
        for game in games:
            # The two players of a table start on different processes.
            self.tables[game["code"]] = [
                SocketPlayer(urls, game["code"], session, THINKING_SECONDS, closes=False)
                for session, urls in zip(
                    game["sessions"], (self.urls, self.urls[::-1]), strict=True
                )
            ]
        # At this table nobody moves until the fault is over.
        self.still = games[-1]["code"]
        for player in self.tables[self.still]:
            player.may_move.clear()
        self.playing = [asyncio.create_task(player.play_to_the_end()) for player in self.players]
        await until(lambda: all(each.view and each.view["seq"] for each in self.players), "a deal")
        await self.all_move_on(2)
        assert all({each.url for each in pair} == set(self.urls) for pair in self.tables.values())
        return self

    async def __aexit__(self, *error):
        for task in self.playing:
            task.cancel()
        await asyncio.gather(*self.playing, return_exceptions=True)

    async def all_move_on(self, moves, seconds=60):
        goals = {each: each.view["seq"] + moves for each in self.moving}
        await until(
            lambda: all(
                player.view["seq"] >= goal or player.view["phase"] == "over"
                for player, goal in goals.items()
            ),
            "every game to go on",
            seconds,
        )

    async def let_a_turn_run_out(self):
        """The turn at the still table ends during an outage that begins now."""
        await self._backstage("set_time_left", self.still, OUTAGE_SECONDS)

    async def kill_as_a_turn_runs_out(self, *names):
        await self.let_a_turn_run_out()
        for name in names:
            self.site.parts[name].kill()
        self._killed_at = time.monotonic()

    async def outlast_that_turn(self):
        await asyncio.sleep(self._killed_at + OUTAGE_SECONDS - time.monotonic())

    async def _backstage(self, *arguments, **options):
        return await asyncio.to_thread(self.site.backstage, *arguments, **options)

    def hurry(self, players):
        for player in players:
            player.think, player.closes = 0, True
            player.may_move.set()

    async def finish_and_check(self):
        # The sweep goes first, or a quick move could hide that it would have played that turn.
        is_overdue = "tests.faults.games_on:is_overdue"
        await until(lambda: not self.site.backstage(is_overdue, self.still), "the sweep")
        self.hurry(self.players)
        await asyncio.wait_for(asyncio.gather(*self.playing), 90)
        async with httpx.AsyncClient(base_url=self.urls[0], **PLAIN_HTTP) as browser:
            for code, players in self.tables.items():
                record = (await browser.get(f"/tables/{code}/record.json")).raise_for_status()
                self._verify(record.content)
                _check_the_log(record.json(), players)

        def counted():
            seats = self.site.backstage("games_counted", list(self.tables))
            return all(change is not None for change, *_ in seats) and seats

        seats = await until(counted, "every game to be ranked")
        assert [(rated, counts["games"]) for _, rated, counts in seats] == [(1, 1)] * 2 * GAMES

    def _verify(self, record):
        (path := self.site.folder / "record.json").write_bytes(record)
        call_command("verify", path, stdout=(said := io.StringIO()))
        assert "The record holds" in said.getvalue()


def is_overdue(code):
    return Game.objects.filter(table__code=code, deadline__lte=timezone.now()).exists()


def _check_the_log(record, players):
    missed = [move for move in record["moves"] if move["by"] == "clock"]
    seen = [[view["seq"] for view in player.views] for player in players]
    assert not missed, f"The clock played {missed}; the players were shown {seen}."

    # Each move answers the view before it, so one that was played twice would answer nothing.
    for move in record["moves"][1:]:
        frame = {name: move[name] for name in ("type", "pile", "card") if name in move}
        assert frame | {"seq": move["seq"] - 1} in players[move["seat"]].sent

    chance = Chance(bytes.fromhex(record["secret"]), tuple(record["nonces"]))
    setup = Setup(read_rules(record["rules"]), record["limit"], chance)
    states = {state.seq: state for state in states_of(setup, list(map(read_move, record["moves"])))}
    for seat, player in enumerate(players):
        for shown in (view for view in player.views if view["seq"]):
            logged = json.loads(json.dumps(view_of(states[shown["seq"]], seat)))
            assert [shown[name] for name in OF_THE_GAME] == [logged[name] for name in OF_THE_GAME]
