"""Whole tournaments on a real site, played through its forms and sockets."""

import asyncio
from contextlib import suppress

import httpx
import pytest

from tests.servers import LIGHT, Site
from tests.services import until
from tests.socket_player import SocketPlayer
from tests.web_client import WebClient

pytestmark = pytest.mark.real_parts

SETTINGS = {"CHINCHON_MESSAGES_IN_20_SECONDS": 10_000, "CHINCHON_STAGE_BREAK_SECONDS": 2}


class Evening:
    def __init__(self, site, size, **fields):
        self.site = site
        self.sessions = {
            name: site.backstage("session_for", name) for name in map("P{:02}".format, range(size))
        }
        self.address = self.post("P00", "/tournaments/new/", name="Copa", seconds=120, **fields)
        for name in self.sessions:
            self.post(name, f"{self.address}join/")
        self.post("P00", f"{self.address}start/")
        self.shown = {"state": "running", "stages": []}

    def post(self, player, path, **fields):
        with WebClient(self.site.url, cookies={"sessionid": self.sessions[player]}) as client:
            page = client.submit(path, **fields)
        assert page.status_code == 302, page.text
        return page.headers["Location"]

    async def play(self, absent):
        """Everybody but `absent` goes to each of their tables."""
        seen = set()
        async with (
            httpx.AsyncClient(trust_env=False, timeout=30) as client,
            asyncio.TaskGroup() as games,
        ):
            while self.shown["state"] != "over":
                with suppress(httpx.HTTPError):
                    page = await client.get(f"{self.site.url}{self.address}standings.json")
                    self.shown = page.raise_for_status().json()
                for table in (each for stage in self.shown["stages"] for each in stage):
                    if table["table"] and table["table"] not in seen:
                        seen.add(table["table"])
                        games.create_task(self._play_at(table["table"], table["players"], absent))
                await asyncio.sleep(0.3)

    async def _play_at(self, code, names, absent):
        players = [
            SocketPlayer([self.site.url], code, self.sessions[name])
            for name in names
            if name != absent
        ]
        playing = asyncio.gather(*(player.play_to_the_end() for player in players))
        if absent not in names:
            await playing
            return
        await until(lambda: all(player.view for player in players), "the others to come", 120)
        # A restart gives the whole time again, so it is used up until the table is decided.
        await until(
            lambda: not self.site.backstage("use_up_time_to_come", code), "the no-show", 120
        )
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)


@pytest.mark.parametrize(
    ("size", "fields", "stages"),
    [
        (13, {"system": "swiss", "limit": 1}, 4),
        (6, {"system": "knockout", "limit": 1}, 3),
        (8, {"system": "duplicate", "stages": 2}, 2),
    ],
    ids=["swiss", "knockout", "duplicate"],
)
async def test_it_is_played_to_its_end_with_a_no_show_and_a_restart(tmp_path, size, fields, stages):
    with Site(tmp_path, **SETTINGS, **LIGHT) as site:
        if size != 6:
            site.on_postgresql_and_redis()
        site.serve()
        evening = Evening(site, size, **fields)
        playing = asyncio.create_task(evening.play(absent="P03"))
        await until(lambda: playing.done() or len(evening.shown["stages"]) > 1, "stage 2", 100)
        site.web.kill()
        await asyncio.to_thread(site.web.start)
        await asyncio.wait_for(playing, 170)
        assert "Traceback" not in site.logs()

    players, played = evening.shown["players"], evening.shown["stages"]
    assert (len(players), len(played), players[0]["place"]) == (size, stages, 1)
    for stage in played:
        names = [name for table in stage for name in table["players"]]
        assert len(names) == len(set(names))
    met = [frozenset(table["players"]) for stage in played for table in stage]
    assert len(met) == len(set(met))
    scores = {each["name"]: each["score"] for each in players}
    assert sum("P03" in table for table in met if len(table) > 1) == (1 if size == 6 else 2)
    if fields["system"] == "duplicate":
        assert scores.pop("P03") <= -50
        assert sum(scores.values()) == pytest.approx(0, abs=0.01)
    else:
        assert sum(scores.values()) == len(met)
