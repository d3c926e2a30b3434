"""Five to eight players, and the showdown that must fit every screen."""

import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser.fixtures import NAMES
from tests.browser.inspection import (
    IN_THE_OUTCOME,
    TIGHTEST_FOR_CROWDS,
    WINDOWS_FOR_CROWDS,
    barriers,
    clashes,
    clashes_in,
    in_windows,
    squeezed,
)
from tests.browser.player import SMALL_PHONE

CONGA = {"preset": "conga", "limit": 50, "seconds": 120}
AROUND_THE_PILES = (".bar > *", ".seat__plate", ".pile", ".piles__state", ".prompt", "#hand .card")


async def card_widths(player):
    return [
        await player(each).evaluate("e => e.offsetWidth") for each in ("#stock", "#hand-centre")
    ]


async def faults_of_the_showdown(player):
    scrolls = await player("#outcome, #outcome-hands").evaluate_all(
        "all => all.filter((e) => e.scrollHeight > e.clientHeight).map((e) => `${e.id} scrolls`)"
    )
    cut = await squeezed(player, "#outcome .hand, #outcome .hand__who")
    return scrolls + cut + await clashes(player, *IN_THE_OUTCOME)


async def test_a_crowd_leaves_the_hand_and_the_piles_their_size(visitors, site):
    alone = await visitors.game_for_one(deals.PLAIN, 2)
    usual = await in_windows(alone, TIGHTEST_FOR_CROWDS, card_widths)
    await alone.page.close()
    ana = await visitors.game_for_one(
        deals.PLAIN, 8, table={"rounds": 7, "limit": 0}, language="es"
    )
    site.backstage("pass_turns", ana.code, 2)
    view = await ana.sees(lambda view: view["seq"] == 5)
    assert await in_windows(ana, TIGHTEST_FOR_CROWDS, card_widths) == usual
    assert await clashes_in(ana, WINDOWS_FOR_CROWDS, *AROUND_THE_PILES) == {}
    await expect(ana(".seat--turn .seat__name")).to_have_text(view["seats"][view["turn"]]["name"])
    await expect(ana("#round")).to_have_text("Ronda 1/7")
    assert await barriers(ana) == []


@pytest.mark.parametrize("seats", [4, 8])
async def test_a_showdown_fits_every_screen(visitors, seats):
    ana = await visitors.game_for_one(deals.PLAIN, seats, table=CONGA, language="hr")
    view = await visitors.play_until(ana, "result")
    assert await in_windows(ana, WINDOWS_FOR_CROWDS, faults_of_the_showdown) == {}
    await ana.page.set_viewport_size(SMALL_PHONE["viewport"])
    await expect(ana("#outcome .hand__points:visible")).to_have_count(seats)
    opened = seats if seats < 5 else len({0, view["result"]["closer"]})
    await expect(ana("#outcome .hand__groups:visible")).to_have_count(opened)

    # By the next one the totals are longer, and some players are out or may come back.
    await visitors.play_until(ana, "result")
    await ana.sees_phase("result")
    assert await in_windows(ana, TIGHTEST_FOR_CROWDS, faults_of_the_showdown) == {}


async def test_the_seats_go_clockwise_and_a_tap_opens_a_hand_of_the_showdown(visitors):
    ana = await visitors.game_for_one(deals.PLAIN, 8, SMALL_PHONE, CONGA)
    boxes = [await ana(f'#seats [data-seat="{seat}"]').bounding_box() for seat in range(1, 8)]
    across, down = ([round(box[axis]) for box in boxes] for axis in "xy")
    assert down[0] > down[1] > down[2] == down[4] < down[5] < down[6]
    assert across[1] < across[3] < across[5]

    view = await visitors.play_until(ana, "result")
    shown = ana("#outcome .hand:not(.hand--yours):has(.hand__groups:visible)")
    await expect(shown).to_have_attribute("data-seat", str(view["result"]["closer"]))
    other = (view["result"]["closer"] + 3) % 8
    await ana.button(f"The hand of {view['seats'][other]['name']}").tap()
    await ana("#ready").tap()
    await ana.sees(lambda view: view["seats"][0]["ready"])
    await expect(shown).to_have_attribute("data-seat", str(other))
    assert await barriers(ana) == []


async def test_eight_open_hands_of_a_replay_keep_apart(visitors):
    ana = await visitors.new("Ana")
    code = visitors.scene("resigned_game", NAMES)
    await ana.page.goto(f"/tables/{code}/replay/?open&seat=7")
    await expect(ana(".seat [data-card]")).to_have_count(49)
    await expect(ana(".seat--yours .seat__name")).to_have_text("Krešimir")
    parts = (".bar > *", ".seat__cards--open", ".pile", "#hand .card")
    assert await clashes_in(ana, TIGHTEST_FOR_CROWDS, *parts) == {}


@pytest.mark.parametrize("seats", [5, 8])
async def test_a_tip_keeps_clear_of_a_crowd(visitors, seats):
    options = {"name": f"Newcomer{seats}", "is_new_player": True, "language": "es"}
    new = await visitors.game_for_one(deals.PLAIN, seats, **options)
    await new.hold_timers("notices")
    lead = (await new.sees(lambda view: view["phase"] == "draw"))["turn"]
    visitors.site.backstage("pass_turns", new.code, -lead % seats)
    await new.sees(lambda view: view["turn"] == 0)
    await expect(new("#notice")).not_to_be_empty()
    parts = ("#notice-box", *AROUND_THE_PILES)
    assert await clashes_in(new, TIGHTEST_FOR_CROWDS, *parts) == {}
