"""How a game stands, and how it ends."""

import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser.inspection import (
    TIGHTEST_FOR_CROWDS,
    WINDOWS_FOR_CROWDS,
    barriers,
    barriers_in_both_themes,
    clashes,
    in_sight,
    in_windows,
)
from tests.browser.player import SMALL_PHONE


async def scrolling(player):
    return await player("#outcome, #outcome-hands, #ending").evaluate_all(
        "all => all.filter((e) => e.scrollHeight > e.clientHeight + 1).map((e) => e.id)"
    )


async def test_totals_show_against_the_limit_and_who_is_in_danger(visitors):
    ana = await visitors.game_for_one(deals.FOUR_SEATS, 4, SMALL_PHONE, {"limit": 50})
    await expect(ana(".bar__goal")).to_have_text("Over 50 is out")
    await ana.draw()
    await ana("#close").tap()
    await expect(ana('.hand[data-seat="1"] .hand__total')).to_have_text("total 0 → 13/50")
    await expect(ana(".seat .total--danger")).to_have_text("33/50 Near the maximum")
    assert await ana.page.evaluate("document.getAnimations().length") <= 1
    assert await barriers(ana) == []


@pytest.mark.parametrize("seats", [2, 8])
async def test_the_ending_tells_the_game_and_fits_every_screen(visitors, seats):
    options = {"table": {"limit": 50}, "language": "hr"}
    # A new player, so that the game brings a milestone, whose line must fit too.
    ana = await visitors.game_for_one(deals.PLAIN, seats, name=f"Nova{seats}", **options)
    view = await visitors.play_until(ana, "over")
    await expect(ana("#progress a")).to_be_attached()
    await expect(ana("#outcome .hand__points")).to_have_count(
        sum(map(bool, view["result"]["players"]))
    )
    assert await in_windows(ana, TIGHTEST_FOR_CROWDS, scrolling) == {}
    assert await in_sight(ana, "#rematch") == 1
    await ana("#to-standings").click()
    by_place = sorted(view["seats"], key=lambda seat: seat["place"])
    totals = [str(seat["total"]).replace("-", "−") for seat in by_place]
    await expect(ana(".placing__total")).to_have_text(totals)
    await expect(ana("#outcome .place")).to_have_text([str(seat["place"]) for seat in by_place])
    await expect(ana(".place:not(.place--behind)")).to_have_count(1)
    await expect(ana("#course polyline")).to_have_count(seats)
    parts = (".outcome__head", ".placing", "#course", "#best-moment", ".outcome__foot")
    assert await in_windows(ana, WINDOWS_FOR_CROWDS, scrolling) == {}
    await ana.page.set_viewport_size(SMALL_PHONE["viewport"])
    assert await clashes(ana, *parts) + await barriers_in_both_themes(ana) == []
    moment = view["story"]["best_moment"]
    for button, number in (("#best-moment", moment["round"]), ("#last-hands", view["round"])):
        await ana(button).click()
        await expect(ana("#old-round-title")).to_contain_text(f"{number}")
        await expect(ana("#old-round .hand").first).to_be_visible()
        await ana.page.keyboard.press("Escape")
