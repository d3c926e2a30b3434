from itertools import cycle

import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser import guided_game
from tests.browser.guided_game import is_at
from tests.browser.inspection import barriers, clashes
from tests.browser.player import SMALL_PHONE, SMALL_SIDEWAYS

IN_PLAY = (".guide", ".pile", "#hand .card", "#close", "#notice-box:has(#notice:not(:empty))")


async def test_a_newcomer_goes_from_the_first_screen_to_a_real_game(visitors):
    learner = await visitors.new(screen=SMALL_PHONE, is_new_player=True, language="es")
    await learner.page.goto("/")
    for screen in (SMALL_SIDEWAYS, SMALL_PHONE):
        await learner.page.set_viewport_size(screen["viewport"])
        for way_in in ("#learn", ".welcome .button--gold"):
            await expect(learner(way_in)).to_be_in_viewport(ratio=1)
    await learner("#learn").tap()
    await is_at(learner, 0)
    await learner.skip_delays("learn/", up_to_ms=1000)
    screens = cycle([SMALL_SIDEWAYS, SMALL_PHONE])

    async def covered():
        in_play = await clashes(learner, *IN_PLAY, ".seat__plate")
        return in_play + await clashes(learner, ".guide__words", ".guide .button", "#outcome")

    async def nothing_is_covered(name):
        assert await covered() == [], name
        await learner.page.set_viewport_size(next(screens)["viewport"])
        assert await covered() == [], name

    await guided_game.go_through(learner, nothing_is_covered)
    await learner("#guide-play button").tap()
    view = await learner.sees(lambda view: view["seq"] > 0)
    assert [seat["computer"] for seat in view["seats"]] == [None, "easy"]
    await learner.page.goto("/")
    await expect(learner("#learn")).to_be_hidden()


async def test_the_guided_game_goes_on_where_it_was_left(visitors):
    learner = await visitors.new(is_new_player=True)
    await learner.page.goto("/learn/")
    await learner("#guide-next").dblclick()
    await is_at(learner, 1)
    await learner.drag(learner("#discard"), learner.card("6c"))
    await is_at(learner, 2)
    await learner.page.reload()
    await is_at(learner, 2)
    assert await barriers(learner) == []
    await learner.button("To the lobby").click()
    await learner.button("Go on with the guided game").click()
    await is_at(learner, 2)
    await learner.skip_delays("learn/", up_to_ms=1000)

    learner.expected_faults = "ERR_FAILED"
    await learner.page.route("**/step.json*", lambda route: route.abort(), times=1)
    await learner.drag(learner.card("12b"), learner("#discard"))
    await expect(learner("#guide")).to_contain_text("could not be loaded")
    await learner.card("12b").focus()
    await learner.page.keyboard.press("Enter")
    await learner.page.keyboard.press("Enter")
    await is_at(learner, 3)
    await learner.button("Start again").click()
    await is_at(learner, 0)


async def test_computers_have_faces_and_the_host_removes_the_right_one(visitors, site):
    ana = await visitors.new("Ana")
    levels = ["normal", "expert", "normal"]
    await ana.open_table(site.backstage("table_for", ["Ana"], computers=levels, seat_count=5))
    await expect(ana("#chairs bdi")).to_have_text(["Ana", "Knight 1", "King", "Knight 2"])
    await ana.button("Remove King (computer)").click()
    await expect(ana("#chairs bdi")).to_have_text(["Ana", "Knight 1", "Knight 2"])
    await expect(ana("#game")).not_to_contain_text("Robot")


@pytest.mark.parametrize(
    ("level", "loser", "offers"),
    [("easy", 1, ["Next level Play the Knight"]), ("easy", 0, []), ("expert", 1, [])],
)
async def test_only_a_win_below_the_top_offers_the_next_level(visitors, site, level, loser, offers):
    ana = await visitors.new("Ana")
    code = site.backstage("table_for", ["Ana"], deal=deals.PLAIN, computers=[level], limit=70)
    await ana.open_table(code)
    await ana.sees_phase("draw")
    site.backstage("resign", code, loser)
    await ana.sees_phase("over")
    await expect(ana("#standings")).to_contain_text("(computer)")
    await expect(ana("[data-next-level]:visible")).to_have_text(offers)
    if offers:
        await ana("[data-next-level]:visible").click()
        view = await ana.sees(lambda view: view["seats"][1]["computer"] == "normal")
        assert view["table"]["limit"] == 70
