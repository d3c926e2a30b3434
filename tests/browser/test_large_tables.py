"""Five to eight players, early and late in a game, and the showdown that must fit every screen."""

import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser.fixtures import NAMES
from tests.browser.inspection import (
    IN_THE_OUTCOME,
    TIGHTEST_FOR_CROWDS,
    WINDOWS_FOR_CROWDS,
    barriers,
    barriers_in_both_themes,
    clashes,
    clashes_in,
    in_sight,
    in_windows,
    squeezed,
)
from tests.browser.player import SCREENS, SMALL_PHONE

CONGA = {"preset": "conga", "limit": 50, "seconds": 120}
LONG_CONGA = CONGA | {"limit": 150}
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


async def in_the_twelfth_round(visitors, **options):
    """Eight players, who come back whenever they go out. It is Ana's turn."""
    ana = await visitors.game_for_one(deals.PLAIN, 8, table=LONG_CONGA, language="hr", **options)
    seq = visitors.scene("play_to_round", ana.code, 12)
    await ana.sees(lambda view: view["seq"] == seq)
    return ana


async def test_the_sheet_the_chat_and_the_players_can_be_read_in_the_twelfth_round(visitors):
    ana = await in_the_twelfth_round(visitors)
    visitors.scene("chatter", ana.code, 20)
    await expect(ana(".chat__line")).to_have_count(20)
    await ana("#dismiss").click()
    # A round in which somebody came back has two rows.
    rows, lines = "#sheet tbody tr", ".chat__line"
    for window, least in (("tall laptop", 6), ("laptop", 4)):
        await ana.page.set_viewport_size(WINDOWS_FOR_CROWDS[window])
        assert min(await in_sight(ana, rows), await in_sight(ana, lines)) >= least, window
        assert await in_sight(ana, f"{rows}:last-child, {lines}:last-child, #resign") == 3, window

    for window in ("small", "sideways", "small-sideways"):
        await ana.page.set_viewport_size(WINDOWS_FOR_CROWDS[window])
        await ana("#open-moves").click()
        await ana("#chat-tab").click()
        assert await in_sight(ana, lines) >= 7, window
        assert await clashes(ana, "#panel", ".pile", ".prompt", "#hand .card") == [], window
        await ana("#panel [data-turns-to=scores]").click()
        assert await in_sight(ana, rows) >= 6, window
        assert await in_sight(ana, "#player-info, #resign") == 2, window
        assert await clashes(ana, "#panel", "#hand .card") == [], window
        assert await squeezed(ana, "#sheet td, #sheet tbody th") == [], window

        await ana("#player-info").click()
        # The card of somebody who has played for long, and has written about themselves.
        await ana("#player-card .identity").evaluate("e => e.style.height = '30rem'")
        assert await in_sight(ana, "#player-tabs button, #player .actions") == 9, window
        await ana.page.keyboard.press("Escape")
        await ana("#panel-close").click()


async def test_the_warning_about_missed_turns_is_whole_and_leaves_the_piles_their_size(visitors):
    ana = await in_the_twelfth_round(visitors)
    await ana("[data-preference=largeCards]").evaluate("box => box.click()")
    for _ in range(2):
        visitors.scene("time_out", ana.code)
        visitors.site.backstage("pass_turns", ana.code, 7)
    await expect(ana("#notice b")).to_contain_text("još 1 potez")
    for window in ("sideways", "small-sideways", "small"):
        await ana.page.set_viewport_size(SCREENS[window]["viewport"])
        assert await clashes(ana, "#notice-box", *AROUND_THE_PILES) == [], window
        assert await in_sight(ana, "#notice") == 1, window
        assert (await card_widths(ana))[0] >= 44, window
        button = await ana("#dismiss").bounding_box()
        assert min(button["width"], button["height"]) >= 40, window
    assert await barriers_in_both_themes(ana) == []
    await ana("#notice").get_by_text("Više…").click()
    await expect(ana("#whole-notice").get_by_text("Isteklo ti je vrijeme")).to_have_count(2)
    await ana("#whole-notice").get_by_text("Prikaži karte").first.click()
    await expect(ana("#old-round .hand")).to_have_count(8)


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
