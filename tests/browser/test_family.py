"""People without accounts, on phones, from one link."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.family import NAMES, at_a_table, family_game, open_a_table, sit_down, take_a_turn
from tests.browser.fixtures import QUICK, visiting
from tests.browser.inspection import barriers, clashes, scrolls_sideways
from tests.browser.player import SMALL_PHONE
from tests.servers import LIGHT, Site


async def test_six_guests_play_pause_survive_a_restart_and_find_their_standings(tmp_path, chromium):
    with Site(tmp_path, **QUICK, **LIGHT) as site:
        site.serve()
        async with visiting(site, chromium) as visitors:
            link, players = await family_game(visitors, NAMES, length="1")
            host, code = players[0], players[0].code
            await take_a_turn(players)
            hands = [sorted(await each.hand()) for each in players]

            await players[3]("#panel-toggle").click()
            await players[3].button("Pause").click()
            for player in players:
                await expect(player("#paused")).to_be_visible()
                await player.page.goto("about:blank")
            await asyncio.to_thread(site.web.kill)
            await asyncio.to_thread(site.web.start)

            await host.page.goto("/")
            await host.button("To the table").click()
            await host.button("Resume").click()
            await expect(host("#paused-note")).to_contain_text("as soon as the others are here")
            for player in players[1:]:
                await player.page.goto(link)
            for player in players:
                await at_a_table(player)
                await player.sees(lambda view: not view["paused"])
                await expect(player("#paused")).to_be_hidden()
            assert [sorted(await each.hand()) for each in players] == hands

            await take_a_turn(players)
            await visitors.skip_to_the_last_moves(code, *players)
            views = await asyncio.gather(*(each.play_to_the_end() for each in players))
            places = {seat["name"]: seat["place"] for seat in views[0]["seats"]}
            assert list(places) == [f"~{name}" for name in NAMES]

            await players[2].button("Keep this group as a club").click()
            await players[2]("#ending-club a").click()
            await players[2]("#club-name").fill("Los Primos")
            await players[2].button("Save").click()
            club_link = await players[2]("#link").input_value()
            await expect(host("#ending-club a")).to_contain_text("Your club")
            for name, player in zip(places, players, strict=True):
                await player.page.goto(club_link)
                await expect(player("h1")).to_have_text("Los Primos")
                await expect(player(".club__standings tbody tr")).to_have_count(6)
                own = rf"{places[name]}\.\s*{name}\s*{int(places[name] == 1)}\s*1\s*"
                await expect(player(".club__own")).to_have_text(re.compile(own))
            assert (await barriers(host), await scrolls_sideways(host)) == ([], False)


async def test_the_others_play_for_somebody_who_left_and_hand_the_seat_back(visitors):
    link, players = await family_game(visitors, NAMES[:3], screen=SMALL_PHONE)
    while players[0].view["turn"] != 1:
        await take_a_turn(players)
    host, leaver, third = players
    hand = sorted(await leaver.hand())
    await leaver.page.close()
    await host.sees(lambda view: not view["seats"][1]["online"])
    await expect(third("#absence")).to_contain_text("~María José is away.", timeout=30_000)
    assert await clashes(third, "#absence", "#hand .card", "#stock", ".seat__plate") == []

    other_browser = await visitors.new(None, SMALL_PHONE)
    await other_browser.page.goto(link)
    assert await barriers(other_browser) == []
    await other_browser.button("~María José").click()
    await host.button("Hand the seat back").click()
    await at_a_table(other_browser)
    await other_browser.sees_phase("draw")
    assert sorted(await other_browser.hand()) == hand
    await expect(third("#absence")).to_be_hidden()

    await other_browser.page.goto("/rules/")
    await third("#more-remedies").click(timeout=30_000)
    assert await barriers(third) == []
    await third("[value=stand_in]").click()
    await host.sees(lambda view: view["turn"] != 1)
    await other_browser.page.goto(link)
    await expect(other_browser("#notice")).to_contain_text("A computer played 1 turn for you.")


async def test_the_waiting_room_fits_a_small_phone_and_its_link_can_be_copied(visitors):
    host, link = await open_a_table(visitors, "Yaya", screen=SMALL_PHONE)
    await sit_down(visitors, link, "Beto")
    await expect(host("#start")).to_be_in_viewport(ratio=1)
    await expect(host(".share__code svg")).to_be_in_viewport(ratio=1)
    await host("#hosts-copy-link").click()
    await expect(host("#waiting .says")).to_have_text("Copied.")
    assert await barriers(host) == []
    await host.page.add_init_script("navigator.share = async (data) => (window.shared = data)")
    await host.page.reload()
    await host("#hosts-share-link").click()
    assert (await host.page.evaluate("shared"))["url"] == link


async def test_cancelling_asks_first_and_a_call_reaches_a_game_against_the_computer(visitors):
    host, link = await open_a_table(visitors, "Yaya", "100")
    beto = await sit_down(visitors, link, "Beto")
    await host("#cancel").click()
    await host("#question").get_by_role("button", name="Cancel", exact=True).click()
    await host("#start").click()
    await beto.sees_phase("draw")
    await beto("#panel-toggle").click()
    await beto.button("Pause").click()
    await host("#paused").get_by_role("link", name="To the lobby").click()
    await host.button("Play against the computer").click()
    await host.sees(lambda view: view["table"]["practice"] and view["phase"] != "waiting")
    await beto.button("Resume").click()
    await host.button("To the table").click()
    await beto.sees(lambda view: not view["paused"])
