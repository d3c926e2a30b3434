import json
import re

from playwright.async_api import expect

from games.engine.endings import Cause, TieBreak
from tests import deals
from tests.browser.player import SMALL_PHONE

COUNT_TONES = """window.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) { window.tones++; start.apply(this, when); }"""

REASONS = """async ([view, endings]) => {
  const { name } = performance.getEntries().find((each) => each.name.includes("results/ending"));
  const { reasonFor } = await import(name);
  return endings.map((ending) => reasonFor({ ...view, ending }));
}"""
END_IN_A_TOURNAMENT = """async ([before, view]) => {
  const { name } = performance.getEntries().find((each) => each.name.includes("results/outcome"));
  const { showOutcome } = await import(name);
  showOutcome({ before, view: { ...view, table: { ...view.table, assigned: true } } });
}"""
HOLD_FLIGHTS = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    return this.matches(".card--airborne") ? { finished: new Promise(() => {}) }
      : animate.apply(this, how);
  };
}"""
WHAT_LIES_ON_TOP = """(card) => {
  Object.assign(card.style, { transform: "translate(180px, 100px)", pointerEvents: "auto" });
  return document.elementFromPoint(180, 100).closest("#panel, .card").id;
}"""


async def cards_in(locator):
    return await locator.locator("[data-card]").evaluate_all("all => all.map(e => e.dataset.card)")


async def test_the_showdown_explains_the_points_and_can_be_opened_again(visitors):
    ana, ivo = await visitors.game(deals.FOUR_SEATS, 4, table={"limit": 50})
    await ana.draw()
    await ana("#close").click()
    await expect(ana("#outcome .hand__points")).to_have_text(["−8", "+13", "+53", "+33"])
    await expect(ana("#outcome-title")).to_have_text("You close.")
    await expect(ivo("#outcome-title")).to_have_text("Ana closes.")
    for player in (ana, ivo):
        await expect(player("#discard use")).to_have_attribute("href", re.compile("#card-back$"))
    sixes = ana("#outcome .group--meld").filter(has=ana('[data-card="6c"]'))
    assert await cards_in(sixes) == ["6o", "6c", "6e", "6b"]
    await expect(sixes.locator(".card--laid-on")).to_have_attribute("title", "Laid off by Ivo")
    run = ana("#outcome .group--meld").filter(has=ana('[data-card="1o"]'))
    assert await cards_in(run) == ["4b", "5b", "1o", "7b", "10b", "11b"]
    await expect(ana("#outcome .group--left").nth(1)).to_have_text("Left: 2 + 4 + 7")
    shown = await cards_in(ana("#outcome"))
    assert len(set(shown)) == 28

    # Nobody else learns which card was closed with.
    page = (await ivo.page.content()).replace('"7e":', "")
    assert '"7e"' not in json.dumps(ivo.frames) + page

    await ana.button("Ready").click()
    await ivo.sees(lambda view: view["seats"][0]["ready"])
    await visitors.play_until(ana, "draw")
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
    assert [frame for frame in ana.sent if frame["type"] != "follow"] == []
    await ana("#resign").click()
    await ana("#confirm-resign").get_by_text("Resign", exact=True).click()
    await expect(ivo("#outcome-title")).to_have_text("You win!")
    await expect(ana("#outcome-detail")).to_have_text("You resigned.")
    await expect(ivo("#outcome-detail")).to_have_text("Ana resigned.")
    await ana.button("Rematch").click()
    await expect(ivo("#rematch-note")).to_have_text("Asking for a rematch: Ana")
    await ivo.button("Rematch").click()
    view = await ana.sees(lambda view: view["phase"] == "draw")
    assert (view["table"]["limit"], view["table"]["seconds"]) == (50, 30)
    assert ana.code not in ana.page.url
    await expect(ana("#panel-series")).to_have_text(re.compile(r"Ana\W+\(0\) · \W+Ivo\W+\(1\)"))


async def test_who_lost_by_the_clock_is_told_so_and_so_is_the_replay(visitors, site):
    ana = await visitors.game_for_one(deals.PLAIN)
    site.backstage("forfeit", ana.code, 0)
    await expect(ana("#outcome-detail")).to_have_text("You ran out of time too often.")
    await ana.page.goto(f"/tables/{ana.code}/replay/?seat=1&turn=2")
    await expect(ana("#outcome-detail")).to_have_text("Ana ran out of time too often.")


async def test_every_cause_of_an_ending_and_every_tie_break_has_its_own_sentence(visitors):
    ana = await visitors.game_for_one(deals.PLAIN)
    endings = [{"cause": cause, "seat": 1} for cause in Cause]
    endings += [{"cause": Cause.FEWEST_POINTS, "tie_break": rule} for rule in TieBreak]
    sentences = await ana.page.evaluate(REASONS, [ana.view, endings])
    assert len(set(filter(None, sentences))) == len(endings)


async def test_the_last_hands_stay_until_asked_but_not_in_a_tournament(visitors):
    ana, ivo = await visitors.game(deals.CLOSES_AT_ONCE, table={"limit": 1})
    before = ana.view
    await ana.skip_delays("results/outcome", 60_000)
    visitors.scene("play_turn", ana.code, "close", "6o")
    view = await ana.sees(lambda view: view["phase"] == "over")
    await ivo.button("Rematch").click()
    await expect(ana("#rematch-note")).to_have_text("Asking for a rematch: Ivo")
    await expect(ana(".outcome__head")).to_have_text("You close. You win!")
    await expect(ana("#outcome .hand__groups:visible")).to_have_count(2)
    await ana.page.evaluate(END_IN_A_TOURNAMENT, [before, view])
    await expect(ana("#standings")).to_be_visible()


async def test_a_card_flies_under_the_drawer(visitors, site):
    options = {"name": "Ivo", "screen": SMALL_PHONE, "reduced_motion": "no-preference"}
    ivo = await visitors.game_for_one(deals.PLAIN, **options)
    site.backstage("pass_turns", ivo.code, 1)
    await ivo.page.evaluate(HOLD_FLIGHTS)
    await ivo.draw()
    await ivo.discard("1c")
    await ivo(".card--airborne").first.wait_for(state="attached")
    await ivo("#panel-toggle").click()
    assert await ivo(".card--airborne").first.evaluate(WHAT_LIES_ON_TOP) == "panel"


async def test_the_panel_shows_a_players_card_and_the_tables_link(visitors):
    ana = await visitors.game_for_one(
        deals.PLAIN, language="hr", permissions=["clipboard-read", "clipboard-write"]
    )
    await ana.button("Informacije o igraču").click()
    await expect(ana("#player-card h3")).to_contain_text("Ivo")
    await ana.page.keyboard.press("Escape")
    await ana.button("Pozovi").click()
    await ana.button("Kopiraj").click()
    await expect(ana("#invite .says")).to_have_text("Kopirano.")
    assert await ana.page.evaluate("navigator.clipboard.readText()") == ana.page.url


async def test_the_clock_ignores_the_devices_date_and_warns_by_sound_and_title(visitors, site):
    ivo = await visitors.game_for_one(deals.PLAIN, name="Ivo")
    await ivo.page.add_init_script(
        f"{COUNT_TONES}; const now = Date.now; Date.now = () => now() + 600000"
    )
    await ivo.open_table(ivo.code)
    await expect(ivo(".panel__time dd")).to_have_text(re.compile(r"1:00|0:[3-5]\d"))
    await expect(ivo.page).to_have_title("Table · Chinchón")
    await ivo.click(ivo.card("1c"))
    site.backstage("pass_turns", ivo.code, 1)
    await expect(ivo.page).to_have_title(re.compile("❗ Your turn"))
    # One for Ana's discard, and two for the turn.
    assert await ivo.page.evaluate("tones") == 3

    # Two of these are grace, and the page may hear of the new deadline two seconds late.
    site.backstage("set_time_left", ivo.code, 9)
    await expect(ivo.page).to_have_title(re.compile(r"⏰ [1-5] "))
    assert await ivo.page.evaluate("tones") > 3
    site.backstage("set_time_left", ivo.code, 0, seq=3)
    await expect(ivo("#notice")).to_have_text(
        re.compile("king of coins was discarded for you.* if you miss 2 more turns")
    )
    await expect(ivo.page).to_have_title("Table · Chinchón")

    await ivo.button("Settings").click()
    await ivo.page.get_by_label("Sound").uncheck()
    tones = await ivo.page.evaluate("tones")
    site.backstage("pass_turns", ivo.code, 1)
    await expect(ivo.page).to_have_title(re.compile("❗ Your turn"))
    assert await ivo.page.evaluate("tones") == tones


async def test_a_phone_that_lost_its_network_returns_to_the_present_without_a_reload(visitors):
    ivo = await visitors.game_for_one(deals.PLAIN, name="Ivo")
    await ivo.page.evaluate("window.sameLoad = true")
    await ivo.go_offline()
    await expect(ivo("#connection")).to_have_text("Connection lost. Reconnecting…")
    visitors.scene("play_turn", ivo.code, "discard", "12e")
    await ivo.page.context.set_offline(False)
    await expect(ivo('#discard [data-card="12e"]')).to_be_visible()
    await expect(ivo("#connection")).to_be_empty()
    assert await ivo.page.evaluate("window.sameLoad")
    await visitors.sockets["Ana"].close()
    await expect(ivo('[data-seat="0"] .seat__note')).to_have_text("Connection lost")
