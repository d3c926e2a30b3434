"""From sign-up to the winner."""

import asyncio

from playwright.async_api import expect

from tests import cast
from tests.browser.player import PHONE


async def register(player, nickname):
    await player.page.get_by_role("main").locator('[href^="/accounts/signup/"]').click()
    fields = {"username": nickname, "email": f"{nickname.encode().hex()}@example.com"}
    for name, value in (fields | {"password1": cast.PASSWORD, "password2": cast.PASSWORD}).items():
        await player(f"[name={name}]").fill(value)
    await player.page.get_by_role("button", name="Registracija").click()


async def test_two_people_register_and_play_to_a_winner(visitors):
    host = await visitors.new(language="hr")
    friend = await visitors.new(screen=PHONE, locale="fi-FI")
    for player in (host, friend):
        await player.page.goto("/")
    await host.button("Prijava").click()
    await register(host, "Željko")
    await host.button("Nova igra").click()
    await host.page.get_by_text("Druga trajanja").click()
    await host.page.get_by_label("1 runda").check()
    await host.button("Otvori stol").click()
    await host.sees_phase("waiting")
    code = host.page.url.split("/")[-2]

    # The lobby was open before the table was, and its visitor has no account yet.
    await friend(f'[data-table="{code}"]').get_by_text("Potreban je račun").click()
    await register(friend, "Marta")
    await friend.button("Sjedni").click()
    await friend.sees(lambda view: view["phase"] == "draw")

    await visitors.skip_to_the_last_moves(code, host, friend)
    final, _ = await asyncio.gather(host.play_to_the_end(), friend.play_to_the_end())
    winner, loser = (host, friend) if final["winner"] == 0 else (friend, host)
    for player in (winner, loser):
        await expect(player("#outcome .hand")).to_have_count(2)
        await player.button("Konačni poredak").click()
    await expect(winner("#outcome-title")).to_have_text("Pobjeda je tvoja!")
    await expect(loser("#outcome-title")).to_contain_text("pobjeđuje")
