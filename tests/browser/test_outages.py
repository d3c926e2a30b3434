"""What a player sees while the site restarts, and while a part of it is down."""

import asyncio

import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser.fixtures import visiting
from tests.browser.inspection import barriers, clashes
from tests.browser.player import PHONE
from tests.hosting.nginx import Nginx
from tests.servers import Site
from tests.services import PostgreSQL

NOTE_ALARMS = """window.alarms = [];
new MutationObserver(() => connection.textContent && alarms.push(connection.textContent))
  .observe(connection, { childList: true, characterData: true, subtree: true })"""


@pytest.fixture
def public(tmp_path):
    nginx = Nginx(tmp_path)
    with PostgreSQL() as database, Site(tmp_path, SITE_URL=nginx.url) as site:
        site.on_postgresql_and_redis(database.url)
        site.enter_context(nginx.in_front_of(site.serve(), site.serve(name="web2")))
        site.url, site.database = nginx.url, database
        yield site
        site.kill_all()


async def test_a_restart_is_not_shown_and_an_outage_is_and_loses_no_move(public, chromium):
    async with visiting(public, chromium) as visitors:
        visitors.options["ignore_https_errors"] = True
        ana, ivo = await visitors.game(deals.PLAIN, screen=PHONE)
        for player in (ana, ivo):
            player.expected_faults = "50[23]"
            await player.page.evaluate(NOTE_ALARMS)
        for name in ("web", "web2"):
            await asyncio.to_thread(public.parts[name].stop)
            await asyncio.to_thread(public.parts[name].start)
        await ana.tap(ana("#stock"), 2)
        await ivo.sees_phase("discard")
        assert [await player.page.evaluate("alarms") for player in (ana, ivo)] == [[], []]

        public.database.kill()
        await expect(ana("#outage")).to_contain_text("cannot save anything")
        assert await clashes(ana, "#outage", ".bar", "#stock", "#hand .card") == []
        await ana.tap(ana.card("3e"), 2)
        await ivo.page.goto("/leaderboard/")
        await expect(ivo("h1")).to_contain_text("cannot save anything")
        assert await barriers(ivo) == []

        await asyncio.to_thread(public.database.start)
        assert (await ana.sees(lambda view: view["turn"] == 1))["discard"] == "3e"
        await expect(ana("#outage")).to_be_empty()
        await expect(ivo("h1")).to_have_text("Leaderboard")
