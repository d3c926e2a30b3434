from playwright.async_api import expect

from tests import deals
from tests.browser.player import SIDEWAYS, SMALL_PHONE


async def test_a_turn_by_drag_by_double_tap_and_by_single_taps(visitors, site):
    ana = await visitors.game_for_one(deals.PLAIN, screen=SIDEWAYS)
    first, second, third, kept, *_ = await ana.hand()

    async def drawn():
        await ana.sees(lambda view: view["phase"] == "discard" and view["turn"] == 0)

    async def discarded(card):
        await ana.sees(lambda view: view["discard"] == card)
        site.backstage("pass_turns", ana.code, 1)
        await ana.sees(lambda view: view["turn"] == 0)

    await ana.swipe(ana("#stock"), ana.card(kept))
    await drawn()
    await ana.swipe(ana.card(first), ana("#discard"))
    await discarded(first)

    await ana.draw("discard")
    await drawn()
    await ana.discard(second)
    await discarded(second)

    await ana.tap(ana("#stock"))
    assert await ana("#prompt").inner_text() == "Tap again to draw."
    await expect(ana("#stock-state")).to_be_hidden()
    await ana.tap(ana.card(kept))
    await drawn()
    await expect(ana("#stock-state")).to_be_visible()
    await ana.tap(ana.card(third))
    await ana.tap(ana("#discard"))
    await ana.sees(lambda view: view["discard"] == third)
    assert [frame.get("pile") for frame in ana.sent[::2]] == ["stock", "discard", "stock"]


async def test_a_slip_of_the_finger_throws_nothing_away(visitors):
    ana = await visitors.game_for_one(deals.PLAIN, screen=SMALL_PHONE)
    await ana.tap(ana.card("7o"))
    await ana.tap(ana("#discard"), times=3)
    await ana.sees_phase("discard")

    start = await ana.point(ana.card("12e"))
    await ana.swipe(ana.card("12e"), {"x": start["x"], "y": start["y"] - 60})
    await ana.swipe(ana.card("12e"), ana("#stock"))
    await ana.swipe(ana.card("12e"), ana("#discard"), ending="touchCancel")
    await ana.tap(ana.card("6o"))
    await ana.tap(ana.card("1b"))

    await ana("#panel-toggle").click()
    await ana.button("Settings").click()
    await ana.page.get_by_label("A double tap draws and discards").uncheck()
    await ana.page.keyboard.press("Escape")
    await ana("#panel-close").click()
    await ana.tap(ana.card("11c"), times=2)
    assert ([frame["type"] for frame in ana.sent], len(await ana.hand())) == (["draw"], 8)


async def test_passing_up_a_chinchon_asks_first_and_one_is_celebrated(visitors):
    ana = await visitors.game_for_one(deals.CHINCHON, screen=SMALL_PHONE)
    await ana.hold_timers("outcome")
    await ana.draw()
    await ana.sees_phase("discard")
    await ana.swipe(ana.card("3o"), ana("#discard"))
    await expect(ana("#pass-up")).to_be_visible()
    await ana.page.keyboard.press("Escape")

    # The click that ends a double tap lands in the question, and must not answer it.
    await ana.page.evaluate(
        "addEventListener('click', () => (window.clicks += 1), true); window.clicks = 0"
    )
    await ana.tap(ana.card("3o"), times=2)
    await ana.page.wait_for_function("() => window.clicks === 2")
    await expect(ana("#pass-up")).to_be_visible()
    await ana.page.keyboard.press("Escape")
    await ana.tap(ana.card("7e"))
    await ana("#close").click()
    assert len(ana.sent) == 1
    await ana.button("Close and win").click()
    await expect(ana(".celebration")).to_be_visible()
    await ana.button("Final standings").click()
    await expect(ana("#outcome-detail")).to_have_text("A Chinchón wins at once.")
    await expect(ana("#best-moment")).to_contain_text("Ana makes a Chinchón")


async def test_the_folded_panel_counts_unread_chat_and_a_line_stays_text(visitors, site):
    ana = await visitors.game_for_one(deals.PLAIN, screen=SMALL_PHONE)
    line = "<img src=x onerror=alert(1)> =1+1"
    site.backstage("say", ana.code, "Ivo", line)
    await expect(ana("#unread-count")).to_have_text("1")
    await ana("#panel-toggle").click()
    await expect(ana("#chat-lines")).to_have_text(f"Ivo {line}")
    await ana.page.reload()
    await expect(ana(".chat__line")).to_have_count(1)
    await expect(ana("#unread")).to_be_hidden()
