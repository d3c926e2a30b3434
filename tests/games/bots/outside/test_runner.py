"""`chinchon bot` in a process of its own, on a real site."""

import asyncio
import json
import re
import signal

import pytest
from websockets.exceptions import InvalidStatus

from games.bots.outside.site import Site as Remote
from games.bots.outside.site import Stopped
from tests import deals
from tests.servers import LIGHT, PROGRAMS, Site, clean_environment
from tests.services import Service, until
from tests.socket_player import open_socket
from tests.web_client import WebClient

# It raises once, if a file asks for that.
MINE = """
import os
from chinchon import LEVELS

def choose(view):
    if os.path.exists("fail"):
        os.remove("fail")
        raise RuntimeError("Out of ideas")
    return LEVELS["expert"](view)
"""


@pytest.fixture
def own_site(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    with Site(tmp_path, CHINCHON_COMPUTER_PAUSE_MS=0, **LIGHT) as site:
        site.serve()
        site.ana = site.enter_context(WebClient(site.url)).register("Ana")
        site.leo = site.enter_context(WebClient(site.url)).register("Leo")
        yield site


def make_bot(site, name):
    return site.leo.submit("/bots/new/", {"Accept": "application/json"}, name=name).json()["token"]


def runner(site, token, *flags, name="bot"):
    command = [PROGRAMS / "chinchon", "bot", "mine.py:choose", "--site", site.url, *flags]
    env = clean_environment(CHINCHON_TOKEN=token, no_proxy="*")
    return site.enter_context(
        Service(command, site.folder / f"{name}.log", env=env, cwd=site.folder)
    )


async def prints(service, text, times=1):
    await until(lambda: service.log.read_text().count(text) >= times, f"the runner to say {text}")


async def plays_to_the_end(site, code):
    async with asyncio.timeout(120):
        return await site.ana.player_at(code).play_to_the_end()


@pytest.mark.real_parts
async def test_it_takes_an_invitation_loses_a_turn_outlasts_a_restart_and_plays_a_rematch(own_site):
    site, token = own_site, make_bot(own_site, "Botko")
    (site.folder / "fail").touch()
    bot, code = runner(site, token), site.ana.open_table(limit=1, access="invited")
    site.ana.submit(f"/tables/{code}/invite/", nickname="Botko")
    await prints(bot, "Accepts: invitation")
    status = {"Authorization": f"Bearer {token}"}
    await until(lambda: site.leo.get("/bots/me.json", headers=status).json()["table"], "its seat")
    site.backstage("fix_deal", code, deals.PLAIN)
    game = asyncio.create_task(plays_to_the_end(site, code))
    await prints(bot, "RuntimeError: Out of ideas")
    site.backstage("tests.browser.scenes:time_out", code)
    await asyncio.to_thread(lambda: (site.web.kill(), site.web.start()))
    first = await game
    assert "Connected again" in bot.log.read_text()
    assert (first["seats"][1]["bot"], first["seats"][1]["misses"]) == (True, 1)

    again = site.ana.submit(f"/tables/{code}/rematch/").headers["Location"].split("/")[-2]
    assert (await plays_to_the_end(site, again))["seats"][1]["misses"] == 0
    records = map(json.loads, site.ana.get("/players/Botko/games.ndjson").text.splitlines())
    assert [each["players"] for each in records] == [["Ana", "Botko"]] * 2

    site.leo.submit(f"/bots/{site.backstage('user_id', 'Botko')}/token/")
    await until(lambda: bot.process.poll() == 1, "the runner to stop")
    assert "token is wrong or has been replaced" in bot.log.read_text()
    with pytest.raises(InvalidStatus, match="401"):
        await open_socket(site.url, "/ws/inbox/", token=token)
    assert token.partition("-")[2] not in site.logs()


@pytest.mark.real_parts
async def test_it_keeps_a_table_open_which_another_bot_joins_and_closes_it_when_stopped(own_site):
    site = own_site
    host = runner(site, make_bot(site, "Host"), "--open", "--join", "--limit", "1")
    await prints(host, "Waits at")
    guest = runner(site, make_bot(site, "Caller"), "--join", name="guest")
    await prints(guest, "Accepts: open table")
    code = re.search(r"/tables/(\w+)/", host.log.read_text())[1]
    await prints(host, f"{code}/ is won by")
    guest.kill()
    await prints(host, "Waits at", times=2)
    host.process.send_signal(signal.SIGINT)
    await until(lambda: host.process.poll() is not None, "the runner to stop")
    assert "Traceback" not in host.log.read_text()
    assert "data-table=" not in site.ana.get("/").text


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" chinchon.example.org ", "https://chinchon.example.org"),
        ("HTTP://localhost:8000/es/", "http://localhost:8000"),
    ],
)
def test_a_site_may_be_named_as_a_browser_shows_it(typed, address):
    assert Remote(typed, '"bot1-a"\r\n').address == address


@pytest.mark.parametrize(
    ("typed", "token", "cause"),
    [("ftp://a", "x", "no address"), ("a", " ", "CHINCHON_TOKEN"), ("a", "se\ncret", "CHINCHON_")],
)
def test_a_bad_site_or_token_is_named_but_the_token_is_not_shown(typed, token, cause):
    with pytest.raises(Stopped, match=cause) as stopped:
        Remote(typed, token)
    assert "cret" not in str(stopped.value)
