"""The other people at the table: bubbles, reactions, nudges, and the drawer."""

import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser.inspection import (
    TIGHTEST,
    TIGHTEST_FOR_CROWDS,
    barriers,
    barriers_in_both_themes,
    clashes,
    clashes_in,
)
from tests.browser.player import SCREENS, SMALL_PHONE

NEEDED_FOR_PLAY = (".pile", "#hand .card", "#close", ".prompt")
LONG_LINE = "<b>¡Qué suerte tienes hoy, no me lo puedo creer!</b> " * 3


@pytest.mark.parametrize("seats", [4, 8])
async def test_a_line_shows_at_its_speakers_seat_and_covers_no_card(visitors, site, seats):
    ana = await visitors.game_for_one(deals.PLAIN, seats, SMALL_PHONE)
    await ana.hold_timers("bubbles")
    for seat in ana.view["seats"]:
        site.backstage("say", ana.code, seat["name"], LONG_LINE)
    await expect(ana(".seat .bubble")).to_have_count(seats)
    await expect(ana('[data-seat="1"] .bubble')).to_have_text(LONG_LINE)
    await expect(ana(".seat .avatar:visible")).to_have_count(seats)
    assert await clashes_in(ana, TIGHTEST_FOR_CROWDS, ".bubble", *NEEDED_FOR_PLAY) == {}


async def test_a_reaction_and_a_nudge_reach_the_other_and_are_not_shown_again(visitors, site):
    ana, ivo = await visitors.game(deals.PLAIN, screen=SMALL_PHONE)
    await ivo.hold_timers("bubbles")
    await ana("#react").tap()
    assert await barriers(ana) == []
    await ana("#reactions [data-phrase=laugh]").tap()
    await expect(ivo('[data-seat="0"] .bubble')).to_have_text("😄")
    await expect(ana("#reactions")).to_be_hidden()

    await ana.skip_delays("reactions", up_to_ms=10_000)
    site.backstage("pass_turns", ana.code, 1)
    await expect(ivo("#your-turn")).to_be_visible()
    await ivo.click(ivo.card("1c"))
    await ivo.page.evaluate("window.buzzes = 0; navigator.vibrate = () => ++buzzes; 0")
    await expect(ana("#nudge")).to_be_visible()
    assert await clashes_in(ana, TIGHTEST, "#nudge", ".seat__plate", *NEEDED_FOR_PLAY) == {}
    await ana("#nudge").click()
    await expect(ivo('[data-seat="0"] .bubble')).to_have_text("It is your turn!")
    await expect(ana("#nudge")).to_be_hidden()
    assert (await ivo.page.evaluate("buzzes"), await ivo("#nudge").is_visible()) == (1, False)

    await ivo.page.reload()
    await expect(ivo("#chat-lines")).to_contain_text("😄")
    assert await ivo(".bubble").count() == 0


async def test_the_drawer_leaves_the_game_to_be_played(visitors):
    ana = await visitors.game_for_one(deals.PLAIN, 2, SMALL_PHONE, language="es")
    await ana("#open-moves").tap()
    for page in ("scores", "chat", "moves"):
        await ana(f"#panel [data-turns-to={page}]").tap()
        for name in ("small-sideways", "small"):
            await ana.page.set_viewport_size(SCREENS[name]["viewport"])
            assert await clashes(ana, "#panel", "#hand .card") == []
            assert await clashes(ana, ".panel__tabs button", ".panel__top > :not(div)") == []
        assert await barriers_in_both_themes(ana) == []
    await ana.draw("discard")
    await expect(ana('#round-moves [data-card="10o"]')).to_be_visible()


async def test_a_reconnect_restores_the_rounds_moves_whole(visitors, site):
    ana = await visitors.game_for_one(deals.PLAIN, table={"seconds": 0, "access": "invited"})
    await expect(ana("#panel")).not_to_contain_text("Time left")
    await ana.go_offline()
    site.backstage("pass_turns", ana.code, 9)
    await ana.page.context.set_offline(False)
    await expect(ana("#round-moves li")).to_have_count(9)
    await expect(ana("#round-moves li").first).to_contain_text("Ana draws from the stock.")
    before = await ana("#round-moves").inner_html()
    await ana.page.reload()
    await expect(ana("#round-moves li")).to_have_count(9)
    assert await ana("#round-moves").inner_html() == before


async def test_the_chat_follows_its_last_line_when_it_is_squeezed(visitors, site):
    ana = await visitors.game_for_one(
        deals.PLAIN, screen={"viewport": {"width": 1440, "height": 1300}}
    )
    for _ in range(3):
        site.backstage("say", ana.code, "Ivo", LONG_LINE)
    await expect(ana(".chat__line")).to_have_count(3)
    await expect(ana("#chat-lines")).to_have_js_property("scrollTop", 0)
    await ana.page.set_viewport_size({"width": 1440, "height": 600})
    await expect(ana("#chat-lines")).not_to_have_js_property("scrollTop", 0)
    site.backstage("say", ana.code, "Ivo", "Again?")
    await expect(ana(".chat__line").last).to_have_text("Ivo Again?")
    await expect(ana(".chat__line").last).to_be_in_viewport(ratio=0.9)
