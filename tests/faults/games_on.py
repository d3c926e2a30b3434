"""Twenty games that go on through a fault, and what must be true of them afterwards."""

import asyncio
import io
import json
from functools import partial

import httpx
from django.core.management import call_command

from games.engine.records import states_of
from games.engine.shuffle import Chance
from games.engine.state import Setup
from games.engine.storing import read_move, read_rules
from tests import deals
from tests.positions import view as view_of
from tests.services import until
from tests.socket_player import OF_THE_GAME, SocketPlayer

GAMES, LONG_GAMES = 20, 4
TURN_SECONDS = 7
GRACE_SECONDS = 2
THINKING_SECONDS = 0.7


class GamesOn:
    def __init__(self, site, urls):
        self.site, self.urls = site, urls
        self.tables = {}

    @property
    def players(self):
        return [player for pair in self.tables.values() for player in pair]

    async def __aenter__(self):
        options = {"limit": 1, "seconds": TURN_SECONDS, "rated": True, "waiting": True}
        seat = partial(asyncio.to_thread, self.site.backstage, "crowd", **options)
        # Most have a deal that ends in a few moves once the players are told to close.
        games = await seat(LONG_GAMES)
        games += await seat(GAMES - LONG_GAMES, secret=f"{deals.CLOSES_AT_ONCE:064x}")
        for game in games:
            # The two players of a table start on different processes.
            self.tables[game["code"]] = [
                SocketPlayer(urls, game["code"], session, THINKING_SECONDS, closes=False)
                for session, urls in zip(
                    game["sessions"], (self.urls, self.urls[::-1]), strict=True
                )
            ]
        self.playing = [asyncio.create_task(player.play_to_the_end()) for player in self.players]
        await self.all_move_on(2)
        assert all({each.url for each in pair} == set(self.urls) for pair in self.tables.values())
        return self

    async def __aexit__(self, *error):
        for task in self.playing:
            task.cancel()
        await asyncio.gather(*self.playing, return_exceptions=True)

    async def all_move_on(self, moves, seconds=60):
        goals = {each: (each.view["seq"] if each.view else 0) + moves for each in self.players}
        await until(
            lambda: all(
                player.view and (player.view["seq"] >= goal or player.view["phase"] == "over")
                for player, goal in goals.items()
            ),
            "every game to go on",
            seconds,
        )

    def hurry(self, players):
        for player in players:
            player.think, player.closes = 0, True

    async def finish_and_check(self):
        self.hurry(self.players)
        await asyncio.wait_for(asyncio.gather(*self.playing), 90)
        async with httpx.AsyncClient(base_url=self.urls[0], trust_env=False) as browser:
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
