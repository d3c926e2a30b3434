import re

from playwright.async_api import expect

from tests import deals

COUNT_TONES = """window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) { window.tones++; start.apply(this, when); }"""


async def cards_in(locator):
    return await locator.locator("[data-card]").evaluate_all("all => all.map(e => e.dataset.card)")


async def test_the_showdown_explains_the_points_and_can_be_opened_again(visitors):
    ana, *others = await visitors.game(deals.FOUR_SEATS, 4, table={"limit": 50})
    await ana.double_click(ana("#stock"))
    await ana("#close").click()
    await expect(ana("#outcome .hand__points")).to_have_text(["−8", "+13", "+53", "+33"])
    await expect(ana("#outcome-title")).to_have_text("You close.")
    await expect(others[0]("#outcome-title")).to_have_text("Ana closes.")
    for player in (ana, others[0]):
        await expect(player("#discard use")).to_have_attribute("href", re.compile("#card-back$"))
    sixes = ana("#outcome .group--meld").filter(has=ana('[data-card="6c"]'))
    assert await cards_in(sixes) == ["6o", "6c", "6e", "6b"]
    await expect(sixes.locator(".card--laid-on")).to_have_attribute("title", "Laid off by Ivo")
    run = ana("#outcome .group--meld").filter(has=ana('[data-card="1o"]'))
    assert await cards_in(run) == ["4b", "5b", "1o", "7b", "10b", "11b"]
    await expect(ana("#outcome .group--left").nth(1)).to_have_text("Left: 2 + 4 + 7")
    shown = await cards_in(ana("#outcome"))
    assert len(set(shown)) == 28

    for player in (ana, others[0], others[2]):
        await player.button("Ready").click()
    await ana.sees_phase("draw")
    out = ana(".seat:has(.seat__cross:visible)")
    await expect(out.locator(".seat__name")).to_have_text("Željka")
    cross, name = [
        await out.locator(part).bounding_box() for part in (".seat__cross", ".seat__name")
    ]
    assert cross["y"] + cross["height"] <= name["y"]
    await expect(out.locator(".seat__cards--open")).to_have_count(0)
    await ana.button("Show the hands of round 1").click()
    await expect(ana("#old-round")).to_be_visible()
    assert await cards_in(ana("#old-round")) == shown


async def test_resigning_asks_first_and_a_rematch_takes_one_click_each(visitors):
    ana, ivo = await visitors.game(deals.PLAIN, table={"limit": 50, "seconds": 30})
    await ana("#resign").click()
    await ana.button("Play on").click()
    assert ana.sent == []
    await ana("#resign").click()
    await ana("#confirm-resign").get_by_text("Resign", exact=True).click()
    await expect(ivo("#outcome-title")).to_have_text("You win!")
    await ana.button("Rematch").click()
    await expect(ivo("#rematch-note")).to_have_text("Asking for a rematch: Ana")
    await ivo.button("Rematch").click()
    view = await ana.sees(lambda view: view["phase"] == "draw")
    assert (view["table"]["limit"], view["table"]["seconds"]) == (50, 30)
    assert ana.code not in ana.page.url


async def test_the_panel_shows_a_players_card_and_the_tables_link(visitors):
    ana = await visitors.game_for_one(
        deals.PLAIN, locale="hr", permissions=["clipboard-read", "clipboard-write"]
    )
    await ana.button("Informacije o igraču").click()
    await expect(ana("#player-card h3")).to_contain_text("Ivo")
    await ana.page.keyboard.press("Escape")
    await ana.button("Pozvati").click()
    await ana.button("Kopiraj").click()
    await expect(ana("#invite .says")).to_have_text("Kopirano.")
    assert await ana.page.evaluate("navigator.clipboard.readText()") == ana.page.url


async def test_the_clock_ignores_the_devices_date_and_warns_by_sound_and_title(visitors, site):
    ana, ivo = await visitors.game(deals.PLAIN)
    await ivo.page.add_init_script(
        f"{COUNT_TONES}; const now = Date.now; Date.now = () => now() + 600000"
    )
    await ivo.open_table(ivo.code)
    await expect(ivo(".panel__time dd")).to_have_text(re.compile(r"1:00|0:[3-5]\d"))
    await ivo.click(ivo.card("1c"))
    await ana.double_click(ana("#stock"))
    await ana.double_click(ana.card("3e"))
    await expect(ivo.page).to_have_title(re.compile("❗ Your turn"))
    await expect(ana.page).to_have_title("Table · Chinchón")
    assert await ivo.page.evaluate("tones") == 2

    site.backstage("set_time_left", ivo.code, 8)
    await expect(ivo.page).to_have_title(re.compile(r"⏰ [1-5] "))
    assert await ivo.page.evaluate("tones") > 2
    await expect(ivo("#notice")).to_have_text(
        re.compile("king of coins was discarded for you.* if you miss 2 more turns")
    )

    await ivo.button("Settings").click()
    await ivo.page.get_by_label("Sound").uncheck()
    tones = await ivo.page.evaluate("tones")
    await ana.double_click(ana("#discard"))
    await ana.double_click(ana.card("12o"))
    await expect(ivo.page).to_have_title(re.compile("❗ Your turn"))
    assert await ivo.page.evaluate("tones") == tones


async def test_a_phone_that_lost_its_network_returns_to_the_present_without_a_reload(visitors):
    ana, ivo = await visitors.game(deals.PLAIN)
    await ivo.page.evaluate("window.sameLoad = true")
    ivo.expected_faults = "WebSocket connection"
    await ivo.page.context.set_offline(True)
    await expect(ivo("#connection")).to_have_text("Connection lost. Reconnecting…")
    await ana.double_click(ana("#stock"))
    await ana.double_click(ana.card("12e"))
    await ivo.page.context.set_offline(False)
    await expect(ivo('#discard [data-card="12e"]')).to_be_visible()
    await expect(ivo("#connection")).to_be_empty()
    assert await ivo.page.evaluate("window.sameLoad")
    await ivo.page.close()
    await expect(ana('[data-seat="1"] .seat__note')).to_have_text("Connection lost")


async def test_cards_move_unless_motion_is_to_be_reduced(visitors):
    ana, ivo = await visitors.game(deals.PLAIN, reduced_motion="no-preference")
    count = """() => { window.flights = 0; const animate = Element.prototype.animate;
      Element.prototype.animate = function (...how) {
        flights++; return animate.apply(this, how); } }"""
    for player in (ana, ivo):
        await player.page.evaluate(count)
    for player, card in ((ana, "3e"), (ivo, "12o")):
        await player.sees(lambda view: view["turn"] == view["you"])
        await player.double_click(player("#stock"))
        await player.double_click(player.card(card))
    await ana.sees(lambda view: view["seq"] == 5)
    assert [await player.page.evaluate("flights") for player in (ana, ivo)] == [4, 0]
