"""Five to eight players, and the showdown that must fit every screen."""

import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser.inspection import barriers, clashes
from tests.browser.player import SCREENS, SMALL_PHONE
from tests.browser.test_looks import IN_THE_OUTCOME, squeezed

WINDOWS = {name: screen["viewport"] for name, screen in SCREENS.items()} | {
    "laptop": {"width": 1366, "height": 650},
    "tall laptop": {"width": 1280, "height": 810},
}
CONGA = {"preset": "conga", "limit": 50, "seconds": 120}
AROUND_THE_PILES = (".bar > *", ".seat__plate", ".pile", ".piles__state", ".prompt", "#hand .card")


async def in_every_window(player, measure):
    found = {}
    for name, size in WINDOWS.items():
        await player.page.set_viewport_size(size)
        await player.page.evaluate("new Promise((r) => requestAnimationFrame(() => setTimeout(r)))")
        found[name] = await measure(player)
    return {name: each for name, each in found.items() if each}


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


@pytest.mark.parametrize("seats", [5, 8])
async def test_a_crowd_leaves_the_hand_and_the_piles_their_size(visitors, seats):
    alone = await visitors.game_for_one(deals.PLAIN, 2)
    usual = await in_every_window(alone, card_widths)
    ana = await visitors.game_for_one(
        deals.PLAIN, seats, table={"rounds": 7, "limit": 0}, locale="es"
    )
    visitors.site.backstage("pass_turns", ana.code, 2)
    view = await ana.sees(lambda view: view["seq"] == 5)
    assert await in_every_window(ana, card_widths) == usual
    assert await in_every_window(ana, lambda _: clashes(ana, *AROUND_THE_PILES)) == {}
    await expect(ana(".seat--turn .seat__name")).to_have_text(view["seats"][view["turn"]]["name"])
    await expect(ana("#round")).to_have_text("Ronda 1/7")
    assert await barriers(ana) == []


async def test_the_seats_go_clockwise_from_ones_own(visitors):
    ana = await visitors.game_for_one(deals.PLAIN, 8, SMALL_PHONE, CONGA)
    boxes = [await ana(f'#seats [data-seat="{seat}"]').bounding_box() for seat in range(1, 8)]
    across, down = ([round(box[axis]) for box in boxes] for axis in "xy")
    assert down[0] > down[1] > down[2] == down[4] < down[5] < down[6]
    assert across[1] < across[3] < across[5]


@pytest.mark.parametrize("seats", [4, 8])
async def test_every_showdown_of_a_game_fits_every_screen(visitors, seats):
    table = {"preset": "conga", "limit": 0, "rounds": 3} if seats == 8 else CONGA
    ana = await visitors.game_for_one(deals.PLAIN, seats, table=table, locale="hr")
    while (view := await visitors.play_until(ana, "result"))["phase"] != "over":
        assert await in_every_window(ana, faults_of_the_showdown) == {}
        hands = sum(hand is not None for hand in view["result"]["players"])
        await ana.page.set_viewport_size(SMALL_PHONE["viewport"])
        await expect(ana("#outcome .hand__points:visible")).to_have_count(hands)
        opened = hands if hands < 5 else len({0, view["result"]["closer"]})
        await expect(ana("#outcome .hand__groups:visible")).to_have_count(opened)
    places = await ana("#outcome .place").all_inner_texts()
    assert list(map(int, places)) == sorted(seat["place"] for seat in view["seats"])


async def test_a_tap_opens_a_hand_and_it_stays_open(visitors):
    ana = await visitors.game_for_one(deals.PLAIN, 8, SMALL_PHONE, CONGA)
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
    ana = await visitors.game_for_one(deals.PLAIN, 8, table=CONGA)
    await visitors.play_until(ana, "over")
    await ana.page.goto(f"/tables/{ana.code}/replay/?open&seat=7")
    await expect(ana(".seat [data-card]")).to_have_count(49)
    await expect(ana(".seat--yours .seat__name")).to_have_text("Krešimir")
    parts = (".bar > *", ".seat__cards--open", ".pile", "#hand .card")
    assert await in_every_window(ana, lambda _: clashes(ana, *parts)) == {}


async def test_a_tip_keeps_clear_of_a_crowd(visitors):
    options = {"name": "Newcomer", "is_new_player": True, "locale": "es"}
    new = await visitors.game_for_one(deals.PLAIN, 8, **options)
    while new.view["turn"] != new.view["you"]:
        seq = new.view["seq"]
        visitors.site.backstage("pass_turns", new.code, 1)
        await new.sees(lambda view, seq=seq: view["seq"] == seq + 2)
    await expect(new("#notice")).not_to_be_empty()
    parts = ("#notice-box", *AROUND_THE_PILES)
    assert await in_every_window(new, lambda _: clashes(new, *parts)) == {}
