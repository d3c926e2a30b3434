"""People without accounts, on phones, from one link."""

import re

from playwright.async_api import expect

from tests.browser.family import NAMES, at_a_table, family_game, open_a_table, sit_down, take_a_turn
from tests.browser.inspection import barriers, clashes, scrolls_sideways
from tests.browser.player import SMALL_PHONE


async def test_guests_pause_come_back_and_find_their_standings(visitors):
    link, players = await family_game(visitors, NAMES[:2], length="1")
    host, other = players
    hands = [sorted(await each.hand()) for each in players]
    await other("#panel-toggle").click()
    await other.button("Pause").click()
    for player in players:
        await expect(player("#paused")).to_be_visible()
        await player.page.goto("about:blank")
    await host.page.goto("/")
    await host.button("To the table").click()
    await host.button("Resume").click()
    await expect(host("#paused-note")).to_contain_text("as soon as the others are here")
    await other.page.goto(link)
    for player in players:
        await at_a_table(player)
        await player.sees(lambda view: not view["paused"])
        await expect(player("#paused")).to_be_hidden()
    assert [sorted(await each.hand()) for each in players] == hands

    await take_a_turn(players)
    view = await visitors.play_until(host, "over")
    places = {seat["name"]: seat["place"] for seat in view["seats"]}
    assert list(places) == [f"~{name}" for name in NAMES[:2]]

    for player in (host, other):
        await player.button("Final standings").click()
    await other.button("Keep this group as a club").click()
    # A quick click on the same spot would be ignored, as the second of a double one.
    await other("#ending-club a").press("Enter")
    await other("#club-name").fill("Los Primos")
    await other.button("Save").click()
    await expect(other("h1")).to_have_text("Los Primos")
    await expect(host("#ending-club a")).to_contain_text("Your club")
    await host.page.goto(await other("#link").input_value())
    for name, player in zip(places, players, strict=True):
        await expect(player(".club__standings tbody tr")).to_have_count(2)
        own = rf"{places[name]}\.\s*{name}\s*{int(places[name] == 1)}\s*1\s*"
        await expect(player(".club__own")).to_have_text(re.compile(own))
    assert (await barriers(host), await scrolls_sideways(host)) == ([], False)


async def test_the_host_hands_a_seat_back_and_has_a_computer_play_for_it(visitors, site):
    link, (host, leaver) = await family_game(visitors, NAMES[:2], screen=SMALL_PHONE)
    if host.view["turn"] == 0:
        site.backstage("pass_turns", host.code, 1)
    await host.sees(lambda view: view["turn"] == 1)
    hand = sorted(await leaver.hand())

    async def is_missed():
        await host.sees(lambda view: not view["seats"][1]["online"])
        visitors.scene("lengthen_absences", host.code)
        await expect(host("#absence")).to_be_visible()
        await expect(host("#absence")).to_contain_text("~María José is away.")

    await host.skip_delays("absence", up_to_ms=10_000)
    await leaver.page.close()
    await is_missed()
    assert await clashes(host, "#absence", "#hand .card", "#stock", ".seat__plate") == []

    other_browser = await visitors.new(None, SMALL_PHONE)
    await other_browser.page.goto(link)
    assert await barriers(other_browser) == []
    await other_browser.button("~María José").click()
    await host.button("Hand the seat back").click()
    await at_a_table(other_browser)
    await other_browser.sees_phase("draw")
    assert sorted(await other_browser.hand()) == hand
    await expect(host("#absence")).to_be_hidden()

    await other_browser.page.goto("about:blank")
    await is_missed()
    await host("#more-remedies").click()
    assert await barriers(host) == []
    await host("#remedy-pause").click()
    await host("#resume").click()
    await host.sees(lambda view: view["paused"] and view["absent"])
    visitors.scene("lengthen_absences", host.code)
    await host.button("Do not wait").click()
    await host("[value=stand_in]").click()
    await host.sees(lambda view: view["turn"] != 1)
    await other_browser.page.goto(link)
    await expect(other_browser("#notice")).to_contain_text("A computer played 1 turn for you.")


async def test_from_the_waiting_room_to_a_call_that_reaches_a_game_against_the_computer(visitors):
    host, link = await open_a_table(visitors, "Yaya", "100", SMALL_PHONE)
    beto = await sit_down(visitors, link, "Beto")
    await expect(host("#start")).to_be_in_viewport(ratio=1)
    await expect(host(".share__code svg")).to_be_in_viewport(ratio=1)
    await host("#hosts-copy-link").click()
    await expect(host("#waiting .says")).to_have_text("Copied.")
    assert await barriers(host) == []
    await host.page.add_init_script("navigator.share = async (data) => (window.shared = data)")
    await host.page.reload()
    await host("#hosts-share-link").click()
    assert (await host.page.evaluate("shared"))["url"] == link

    await host("#cancel").click()
    await host("#question").get_by_role("button", name="No", exact=True).click()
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


async def test_a_latecomer_keeps_a_typed_name_watches_and_plays_the_rematch(visitors):
    link, (host, other) = await family_game(visitors, NAMES[:2], length="1")
    late = await visitors.new(None, SMALL_PHONE)
    await late.page.goto(link)
    await late("#id_name").fill("Pepe")
    for language in ("Español", "English"):
        async with late.page.expect_navigation():
            await late.button(language).press("Enter")
        await expect(late("#id_name")).to_have_value("Pepe")
    await late.button("Sit down").click()
    await expect(host("#notice")).to_contain_text("~Pepe has come")
    await late("#watch").click()
    await late.sees_phase("draw")
    await visitors.play_until(host, "over")
    for player in (other, host):
        await player("#rematch").click()
    await late("#way-back").click()
    view = await late.sees(lambda view: view["phase"] == "draw" and view["you"] is not None)
    assert [seat["name"] for seat in view["seats"]] == ["~Mari Carmen", "~María José", "~Pepe"]


async def test_a_player_in_the_lobby_is_called_to_the_rematch_until_they_leave_it(visitors):
    names = ["Ana", "Maximiliano_Gonzalez", "Abuela_Conchita"]
    ana, maxi = [await visitors.new(name, SMALL_PHONE) for name in names[:2]]
    await ana.open_table(visitors.scene("resigned_game", names))
    await maxi.page.goto("/")
    await ana("#rematch").click()
    call = maxi(".popup--call")
    await expect(call).to_contain_text("Waiting for a rematch: Ana")
    await call.get_by_role("button", name="Sit down").click()
    await maxi("#leave").click()
    await maxi.page.wait_for_url("/")
    await expect(maxi("#inbox [data-renames=user]")).to_be_attached()
    await expect(call).to_have_count(0)
