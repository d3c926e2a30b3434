"""From sign-up to the winner, in both ways to run."""

import asyncio

import pytest
from playwright.async_api import expect

from tests import cast
from tests.browser.fixtures import visiting
from tests.browser.player import PHONE
from tests.servers import LIGHT, Site


@pytest.fixture(params=["embedded", "full"])
def own_site(request, tmp_path):
    with Site(tmp_path, CHINCHON_MESSAGES_IN_20_SECONDS=1000, **LIGHT) as site:
        if request.param == "embedded":
            site.serve()
        else:
            site.on_postgresql_and_redis()
            site.serve("--no-worker")
            site.celery("worker", "worker", "--queues=clock,celery,slow", "--concurrency=1")
            site.celery("beat", "beat")
        yield site


async def register(player, nickname):
    await player.page.get_by_role("main").get_by_role("link", name="Registracija").click()
    fields = {"username": nickname, "email": f"{len(nickname)}@example.com"}
    for name, value in (fields | {"password1": cast.PASSWORD, "password2": cast.PASSWORD}).items():
        await player(f"[name={name}]").fill(value)
    await player.page.get_by_role("button", name="Registracija").click()


async def test_two_people_register_and_play_to_a_winner(own_site, chromium):
    async with visiting(own_site, chromium) as visitors:
        host = await visitors.new(locale="hr-HR")
        friend = await visitors.new(screen=PHONE, locale="fi-FI")
        for player in (host, friend):
            await player.page.goto("/")
        await register(host, "Željko")
        await host.button("Nova igra").click()
        await host.page.get_by_label("1 runda").check()
        await host.button("Otvori stol").click()

        # The lobby was open before the table was, and its visitor has no account yet.
        await friend.button("Prihvati").click()
        await register(friend, "Ana")
        await friend.button("Sjedni").click()
        view = await friend.sees(lambda view: view["phase"] == "draw")
        code = friend.page.url.split("/")[-2]

        # Celery finishes the first turn, once the sweep has seen the web process come up.
        async with asyncio.timeout(60):
            while friend.view["seq"] == 1:
                own_site.backstage("set_time_left", code, -1, seq=1)
                await asyncio.sleep(0.5)
        await expect([host, friend][view["turn"]]("#notice")).to_contain_text(
            "Isteklo ti je vrijeme"
        )

        # A crash loses nothing, and both pages come back by themselves.
        hands = [await player.hand() for player in (host, friend)]
        host.expected_faults = friend.expected_faults = "WebSocket connection|ERR_CONNECTION"
        own_site.web.kill()
        await expect(host("#connection")).to_contain_text("Veza je prekinuta")
        await asyncio.to_thread(own_site.web.start)
        for player, hand in zip((host, friend), hands, strict=True):
            await expect(player("#game")).to_have_attribute("data-connection", "open")
            assert await player.hand() == hand

        await visitors.skip_to_the_last_moves(code, host, friend)
        final, _ = await asyncio.gather(host.play_to_the_end(), friend.play_to_the_end())
        winner, loser = (host, friend) if final["winner"] == 0 else (friend, host)
        await expect(winner("#outcome-title")).to_have_text("Pobjeda je tvoja!")
        await expect(loser("#outcome-title")).to_contain_text("pobjeđuje")
