"""People with browsers, and a real server for them to visit."""

from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

import pytest

from tests.browser.chromium import launched
from tests.browser.player import LAPTOP, Player
from tests.servers import LIGHT, Site
from tests.socket_player import open_socket

QUICK = {"CHINCHON_MESSAGES_IN_20_SECONDS": 1000, "CHINCHON_COMPUTER_PAUSE_MS": 0}
NAMES = [
    "Ana",
    "Ivo",
    "Željka",
    "Maximiliano_Gonzalez",
    "Íñigo",
    "Abuela_Conchita",
    "Leo",
    "Krešimir",
]
HAS_PLAYED_BEFORE = """
if (location.host && !localStorage.keepArranged) Object.assign(localStorage, {
  keepArranged: "false",
  "large cards offered": "true",
  "tips given": '["close", "draw", "discard", "joker", "printed joker", "meld"]',
})"""


class Visitors(AsyncExitStack):
    def __init__(self, chromium, site):
        super().__init__()
        self.chromium, self.site = chromium, site
        self.players, self.sockets = [], {}
        self.options = {"locale": "en-GB", "reduced_motion": "reduce"}

    def scene(self, function, *arguments):
        return self.site.backstage(f"tests.browser.scenes:{function}", *arguments)

    def account(self, name):
        """Gives a session of somebody who needs no browser."""
        return self.scene("session_for", name)

    async def new(self, name=None, screen=LAPTOP, is_new_player=False, **options):
        """A browser of its own, logged in if a name is given. It has played before, by default."""
        options = self.options | screen | options
        viewport = options.pop("viewport")
        media = {each: options.pop(each, "null") for each in ("color_scheme", "reduced_motion")}
        # Set for the tab, since each new kind of profile starts with an empty cache.
        language, zone = options.pop("language", None), options.pop("timezone_id", None)
        context = await self.chromium.lend(base_url=self.site.url, **options)
        self.push_async_callback(self.chromium.take_back, context, self.site.url)
        cookies = {"sessionid": name and self.account(name), "django_language": language}
        await context.add_cookies(
            [{"name": key, "value": it, "url": self.site.url} for key, it in cookies.items() if it]
        )
        player = await self.tab(context, name, viewport, "has_touch" in options, **media)
        if zone:
            await player.devtools("Emulation.setTimezoneOverride", timezoneId=zone)
        if not is_new_player:
            await player.page.add_init_script(HAS_PLAYED_BEFORE)
        return player

    async def tab(self, context, name=None, viewport=LAPTOP["viewport"], has_touch=False, **media):
        player = Player(await context.new_page(), name, has_touch)
        await player.page.set_viewport_size(viewport)
        await player.page.emulate_media(**media)
        await player.watch_for_faults()
        self.players.append(player)
        return player

    async def game(self, deal, seats=2, screen=LAPTOP, table=None, browsers=2, **options):
        """The first players of a running game. The one who leads gets the screen and options."""
        players = [await self.new(NAMES[0], screen, **options)]
        players += [await self.new(name) for name in NAMES[1:browsers]]
        await self._start(players, NAMES[:seats], deal, table)
        return players

    async def game_for_one(self, deal, seats=2, screen=LAPTOP, table=None, name="Ana", **options):
        """The same for one player: in their own seat if `NAMES` has them, or else in the first."""
        player = await self.new(name, screen, **options)
        names = NAMES[:seats] if name in NAMES else [name, *NAMES[1:seats]]
        await self._start([player], names, deal, table)
        return player

    async def _start(self, players, names, deal, table):
        """Those without a browser have only a socket, kept in `sockets`, and never move."""
        with_browser = {player.name for player in players}
        sessions = {name: self.account(name) for name in names if name not in with_browser}
        code = self.site.backstage("table_for", names, deal=deal, **(table or {}))
        for name, session in sessions.items():
            self.sockets[name] = await self.enter_async_context(
                open_socket(self.site.url, f"/ws/tables/{code}/", session, max_queue=None)
            )
        for player in players:
            await player.open_table(code)
        for player in players:
            await player.sees_phase("draw")

    async def play_until(self, player, phase, most_moves=None):
        seq = self.site.backstage("play_until", player.code, phase, most_moves)
        return await player.sees(lambda view: view["seq"] >= seq)

    async def skip_to_the_last_moves(self, code, *players):
        seq = self.site.backstage("skip_to_the_last_moves", code, 4)
        for player in players:
            await player.sees(lambda view: view["seq"] == seq)


@asynccontextmanager
async def visiting(site, chromium=None):
    earlier_tracebacks = site.logs().count("Traceback")
    async with AsyncExitStack() as stack:
        chromium = chromium or await stack.enter_async_context(launched())
        visitors = await stack.enter_async_context(Visitors(chromium, site))
        yield visitors
        faults = [fault for player in visitors.players for fault in player.faults]
    assert faults == [], faults
    assert site.logs().count("Traceback") == earlier_tracebacks, site.logs()


@pytest.fixture(scope="session")
async def chromium():
    async with launched() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    """An embedded site. Scripted players are quicker than the limit on messages allows."""
    # It is daytime there, so that no daily challenge meets a midnight.
    zone = "Europe/London" if 3 <= datetime.now(UTC).hour < 19 else "Pacific/Auckland"
    with Site(tmp_path_factory.mktemp("site"), TIME_ZONE=zone, **QUICK, **LIGHT) as site:
        site.serve()
        yield site


@pytest.fixture
def site(shared_site):
    if shared_site.web.process.poll() is not None:
        shared_site.web.start()
    return shared_site


def pytest_runtest_teardown(item, nextitem):
    # An idle site takes a fourteenth of a core from the tests that come after its own.
    site = item.funcargs.get("site")
    if site and nextitem and "site" not in nextitem.fixturenames:
        site.web.kill()


@pytest.fixture
async def visitors(site, chromium):
    async with visiting(site, chromium) as visitors:
        # Or a table that an earlier test left would be offered, and move the page.
        visitors.scene("empty_the_lobby")
        yield visitors
