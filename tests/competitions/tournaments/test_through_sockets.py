"""Whole tournaments on a real site, played through its forms and sockets."""

import asyncio
from contextlib import suppress

import httpx
import pytest

from tests.servers import LIGHT, PLAIN_HTTP, Site
from tests.services import until
from tests.socket_player import SocketPlayer
from tests.web_client import WebClient

pytestmark = pytest.mark.real_parts

SETTINGS = {"CHINCHON_MESSAGES_IN_20_SECONDS": 10_000, "CHINCHON_STAGE_BREAK_SECONDS": 1}


class Evening:
    """Its first player organises it, and its fourth never comes."""

    def __init__(self, site, size, system, **fields):
        self.site, self.size, self.system = site, size, system
        names = [f"{system}{number}" for number in range(size)]
        organiser, self.absent = names[0], names[3]
        self.sessions = {name: site.backstage("session_for", name) for name in names}
        fields |= {"name": "Copa", "system": system, "limit": 1, "seconds": 120}
        self.address = self.post(organiser, "/tournaments/new/", **fields)
        for name in names:
            self.post(name, f"{self.address}join/")
        self.post(organiser, f"{self.address}start/")
        self.shown = {"state": "running", "stages": []}

    def post(self, player, path, **fields):
        with WebClient(self.site.url, cookies={"sessionid": self.sessions[player]}) as client:
            page = client.submit(path, **fields)
        assert page.status_code == 302, page.text
        return page.headers["Location"]

    async def play(self):
        seen = set()
        async with (
            httpx.AsyncClient(**PLAIN_HTTP) as client,
            asyncio.TaskGroup() as games,
        ):
            while self.shown["state"] != "over":
                with suppress(httpx.HTTPError):
                    page = await client.get(f"{self.site.url}{self.address}standings.json")
                    self.shown = page.raise_for_status().json()
                for table in (each for stage in self.shown["stages"] for each in stage):
                    if table["table"] and table["table"] not in seen:
                        seen.add(table["table"])
                        games.create_task(self._play_at(table["table"], table["players"]))
                await asyncio.sleep(0.3)

    async def _play_at(self, code, names):
        players = [
            SocketPlayer([self.site.url], code, self.sessions[name])
            for name in names
            if name != self.absent
        ]
        playing = asyncio.gather(*(player.play_to_the_end() for player in players))
        if self.absent not in names:
            await playing
            return
        await until(lambda: all(player.view for player in players), "the others to come", 120)
        # A restart gives the whole time again, so it is used up until the table is decided.
        await until(
            lambda: not self.site.backstage("use_up_time_to_come", code), "the no-show", 120
        )
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)

    def check(self, stages, missed_tables):
        players, played = self.shown["players"], self.shown["stages"]
        assert (len(players), len(played), players[0]["place"]) == (self.size, stages, 1)
        for stage in played:
            names = [name for table in stage for name in table["players"]]
            assert len(names) == len(set(names))
        met = [frozenset(table["players"]) for stage in played for table in stage]
        assert len(met) == len(set(met))
        assert sum(self.absent in table for table in met if len(table) > 1) == missed_tables
        scores = {each["name"]: each["score"] for each in players}
        if self.system == "duplicate":
            assert scores.pop(self.absent) <= -50
            assert sum(scores.values()) == pytest.approx(0, abs=0.01)
        else:
            # A bye counts only for somebody who also came to a table.
            assert sum(scores.values()) == len(set(met) - {frozenset([self.absent])})


async def test_each_system_is_played_to_its_end_with_a_no_show_and_a_restart(tmp_path):
    with Site(tmp_path, **SETTINGS, **LIGHT) as site:
        site.on_postgresql_and_redis()
        site.serve()
        swiss, knockout = Evening(site, 5, "swiss"), Evening(site, 5, "knockout")
        duplicate = Evening(site, 6, "duplicate", stages=2)
        playing = asyncio.gather(swiss.play(), knockout.play(), duplicate.play())
        await until(lambda: playing.done() or len(swiss.shown["stages"]) > 1, "stage 2", 100)
        site.web.kill()
        await asyncio.to_thread(site.web.start)
        await asyncio.wait_for(playing, 170)
        site.kill_all()
        assert "Traceback" not in site.logs()
    swiss.check(stages=3, missed_tables=2)
    knockout.check(stages=3, missed_tables=1)
    duplicate.check(stages=2, missed_tables=2)
