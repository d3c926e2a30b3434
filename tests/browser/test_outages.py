"""What a player sees while the site restarts, and while a part of it is down."""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser.fixtures import visiting
from tests.browser.inspection import barriers, clashes
from tests.browser.player import PHONE
from tests.hosting.nginx import Nginx
from tests.servers import Site
from tests.services import PgBouncer, free_port

NOTE_ALARMS = """window.alarms = [];
new MutationObserver(() => connection.textContent && alarms.push(connection.textContent))
  .observe(connection, { childList: true, characterData: true, subtree: true })"""


@pytest.fixture
def public(tmp_path):
    """One web process behind nginx, which knows of a second. The database is behind PgBouncer."""
    nginx = Nginx(tmp_path)
    with Site(tmp_path, SITE_URL=nginx.url) as site:
        site.on_postgresql_and_redis()
        site.database = site.enter_context(PgBouncer(site.env["DATABASE_URL"]))
        site.env["DATABASE_URL"] = site.database.url
        port = free_port()
        second = SimpleNamespace(url=f"http://127.0.0.1:{port}")
        site.serve_second = partial(
            site.run, "web2", "chinchon", "serve", "--port", port, url=second.url
        )
        site.enter_context(nginx.in_front_of(site.serve(), second))
        site.url = nginx.url
        yield site
        site.kill_all()


async def test_a_restart_is_not_shown_and_an_outage_is_and_loses_no_move(public, chromium):
    async with visiting(public, chromium) as visitors:
        visitors.options["ignore_https_errors"] = True
        ana = await visitors.new("Ana", PHONE)
        options = {"computers": ["easy"], "deal": deals.PLAIN}
        await ana.open_table(public.backstage("table_for", ["Ana"], **options))
        ana.expected_faults = "50[23]"
        await ana.page.evaluate(NOTE_ALARMS)
        await asyncio.to_thread(public.serve_second)
        await asyncio.to_thread(public.web.stop)
        await ana.draw()
        await ana.sees_phase("discard")
        assert await ana.page.evaluate("alarms") == []

        public.database.kill()
        await expect(ana("#outage")).to_contain_text("cannot save anything")
        assert await clashes(ana, "#outage", ".bar", "#stock", "#hand .card") == []
        await ana.discard("3e")
        tab = await visitors.tab(ana.page.context)
        tab.expected_faults = "50[23]"
        await tab.page.goto("/leaderboard/")
        await expect(tab("h1")).to_contain_text("cannot save anything")
        assert await barriers(tab) == []

        await asyncio.to_thread(public.database.start)
        await ana.sees(lambda view: any(move["card"] == "3e" for move in view["moves"]))
        await expect(ana("#outage")).to_be_empty()
        await expect(tab("h1")).to_have_text("Leaderboard")
