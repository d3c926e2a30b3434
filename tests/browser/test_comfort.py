"""What makes the table easy: an arranged hand, single taps, large cards, and a turn not missed."""

import re

from playwright.async_api import expect

from tests import deals
from tests.browser.inspection import (
    ON_THE_FELT,
    TIGHTEST,
    barriers_in_both_themes,
    clashes_in,
)
from tests.browser.player import SMALL_PHONE

RECORD_CALLS = """
window.calls = [];
navigator.vibrate = () => calls.push("buzz");
async function request() {
  calls.push("lock");
  return { released: false, release() { this.released = true; calls.push("release"); } };
}
Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""


def arranged(layout):
    return [card for group in (*layout["melds"], layout["left"]) for card in group]


async def marked(player, selector, attribute):
    return await player(selector).evaluate_all(f"all => all.map((e) => e.dataset.{attribute})")


async def test_a_new_players_hand_is_kept_arranged_until_the_first_drag(visitors):
    ana = await visitors.game_for_one(deals.CLOSES_AT_ONCE, is_new_player=True)
    await ana.draw()
    layout = (await ana.sees(lambda view: view["close_with"]))["closing_layout"]
    assert await ana.hand() == arranged(layout)
    assert await marked(ana, "[data-cards]", "cards") == list(map(" ".join, layout["melds"]))
    assert await marked(ana, ".card--costs", "card") == layout["left"]
    assert await marked(ana, ".card--drawn", "card") == ["1o"]

    first = (await ana.hand())[0]
    await ana.drag(ana.card(first), ana("#hand .card").last)
    await ana.page.reload()
    await ana.sees_phase("discard")
    assert (await ana.hand())[-1] == first
    assert first in await marked(ana, "[data-apart]", "apart")
    await ana.button("Settings").click()
    await ana.page.get_by_label("Keep my hand arranged").check()
    assert (await ana.hand())[0] == first


async def test_a_drag_to_the_pile_leaves_the_hand_arranged(visitors):
    ana = await visitors.game_for_one(deals.PLAIN, is_new_player=True)
    await ana.drag(ana("#stock"), ana("#hand .card").first)
    await ana.sees_phase("discard")
    await ana.drag(ana.card("12e"), ana("#discard"))
    view = await ana.sees(lambda view: view["discard"] == "12e")
    assert await ana.hand() == arranged(view["layout"])
    await expect(ana("[data-preference=keepArranged]")).to_be_checked()


async def test_a_turn_is_played_with_single_taps_on_buttons(visitors):
    ana = await visitors.game_for_one(deals.CLOSES_AT_ONCE, screen=SMALL_PHONE, language="es")
    await ana.tap(ana("#stock"))
    await ana.button("Robar").tap()
    await ana.sees_phase("discard")
    await ana.tap(ana.card("2e"))
    parts = [part for part in ON_THE_FELT if part != ".prompt"]
    assert await clashes_in(ana, TIGHTEST, "#confirm", *parts) == {}
    await ana.button("Descartar").tap()
    await ana.sees(lambda view: view["discard"] == "2e")
    await expect(ana("#confirm")).to_be_hidden()


async def test_a_first_game_at_any_table_has_tips_and_offers_large_cards(visitors):
    options = {"name": "New", "is_new_player": True}
    new = await visitors.game_for_one(deals.FOUR_SEATS, 4, SMALL_PHONE, **options)
    await expect(new("#notice")).to_contain_text("Collect three")
    assert await barriers_in_both_themes(new) == []
    await expect(new("#hand .face__index").first).to_be_hidden()
    await new("#large-yes").tap()
    await expect(new("#hand .face__index").first).to_be_visible()
    assert await barriers_in_both_themes(new) == []
    await new.page.reload()
    await new.sees_phase("draw")
    await expect(new("#large-offer")).to_be_hidden()


async def test_a_seasoned_player_in_a_new_browser_gets_no_tips(visitors, site):
    names = [name for name in ("Seasoned", "Beaten") if visitors.account(name)]
    site.backstage("blundered_game", names)
    old = await visitors.game_for_one(deals.PLAIN, name="Seasoned", is_new_player=True)
    await expect(old("#notice")).to_be_empty()
    await expect(old("#large-offer")).to_be_hidden()


async def test_a_turn_buzzes_titles_and_keeps_the_screen_on_unless_turned_off(visitors, site):
    ana = await visitors.game_for_one(deals.PLAIN)
    site.backstage("pass_turns", ana.code, 1)
    await ana.page.add_init_script(RECORD_CALLS)
    await ana.open_table(ana.code)
    await ana.button("Settings").click()
    site.backstage("pass_turns", ana.code, 1)
    await ana.sees(lambda view: view["seq"] == 5)
    await expect(ana.page).to_have_title(re.compile("Your turn"))
    for name in ("vibrate", "turnInTitle", "stayAwake"):
        await ana(f"[data-preference={name}]").uncheck()
    site.backstage("pass_turns", ana.code, 2)
    await ana.sees(lambda view: view["seq"] == 9)
    assert await ana.page.evaluate("calls") == ["lock", "buzz", "release"]
    assert "Your turn" not in await ana.page.title()


async def test_a_hint_for_a_discard_shows_its_card_and_its_reason_on_a_phone(visitors, site):
    ana = await visitors.new("Ana", SMALL_PHONE)
    await ana.open_table(site.backstage("table_for", ["Ana"], computers=["easy"], deal=deals.PLAIN))
    await ana.draw()
    await ana.sees_phase("discard")
    await ana("#hint").tap()
    await expect(ana("#hand .hinted")).to_have_count(1)
    (hint,) = (frame for frame in ana.frames if frame["type"] == "hint")
    assert await marked(ana, ".hinted", "card") == [hint["move"]["card"]]
    assert (await ana("#notice").bounding_box())["width"] > 150
