"""Chromium, and real servers for it to visit."""

import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from tests.browser.player import LAPTOP, Player
from tests.servers import Site

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
QUICK = {"CHINCHON_MESSAGES_IN_20_SECONDS": 1000, "CHINCHON_COMPUTER_PAUSE_MS": 0}
# The headless shell is the same engine without a window's furniture, and much quicker to start.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def chromium_path():
    return next(filter(None, map(shutil.which, CHROMIUMS)))


class Visitors:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.players = []
        self.options = {"locale": "en-GB", "reduced_motion": "reduce"}

    async def new(self, name=None, screen=LAPTOP, **options):
        """A browser of its own, logged in if a name is given."""
        options = self.options | screen | options
        context = await self.browser.new_context(base_url=self.site.url, **options)
        context.set_default_timeout(15_000)
        if name:
            session = self.site.backstage("session_for", name)
            await context.add_cookies(
                [{"name": "sessionid", "value": session, "url": self.site.url}]
            )
        return await self.tab(context, name)

    async def tab(self, context, name=None):
        player = Player(await context.new_page(), name)
        await player.watch_for_faults()
        self.players.append(player)
        return player

    async def game(self, deal, seats=2, screen=LAPTOP, table=None, **options):
        """Players at a running game. The first leads, and gets the screen and the options."""
        names = ["Ana", "Ivo", "Željka", "Maximiliano_Gonzalez"][:seats]
        players = [await self.new(names[0], screen, **options)]
        players += [await self.new(name) for name in names[1:]]
        code = self.site.backstage("table_for", names, deal=deal, **(table or {}))
        for player in players:
            await player.open_table(code)
        for player in players:
            await player.sees_phase("draw")
        return players


@asynccontextmanager
async def visiting(site):
    earlier_tracebacks = site.logs().count("Traceback")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium_path(), args=["--disable-gpu", *QUIET]
        )
        visitors = Visitors(browser, site)
        yield visitors
        faults = [fault for player in visitors.players for fault in player.faults]
        await browser.close()
    assert faults == []
    assert site.logs().count("Traceback") == earlier_tracebacks, site.logs()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """An embedded site. Scripted players are quicker than the limit on messages allows."""
    with Site(tmp_path_factory.mktemp("site"), **QUICK) as site:
        site.serve()
        yield site


@pytest.fixture
async def visitors(site):
    async with visiting(site) as visitors:
        yield visitors
