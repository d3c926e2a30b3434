"""A keeper with a bad connection, and somebody who follows."""

from playwright.async_api import expect

from tests.browser.player import SMALL_PHONE


async def test_a_round_survives_a_reload_and_a_lost_answer_and_reaches_a_follower(visitors):
    keeper, follower = await visitors.new(screen=SMALL_PHONE), await visitors.new()
    keeper.expected_faults = "400|ERR_FAILED"

    async def tap(*keys):
        for key in keys:
            await keeper.page.get_by_role("button", name=key, exact=True).tap()

    await keeper.page.goto("/pad/")
    await keeper("#id_names").fill("Ana\nIvo\nEva")
    await tap("Start the pad")
    await expect(keeper(".tile--current")).to_contain_text("Ana")
    await follower.page.goto(keeper.page.url)

    await tap("−10", "2", "5", "Add the round")
    await expect(keeper("#error-2")).to_contain_text("Type a whole number")
    await keeper.page.reload()
    await expect(keeper("#points-1")).to_have_value("25")

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await keeper.page.route("**/round/", lose_the_answer)
    await tap("7", "Add the round")
    await expect(keeper("#pad-says")).to_contain_text("No connection")
    await expect(follower(".tile__total")).to_have_text(["−10", "25", "7"])

    await keeper.page.unroute("**/round/")
    await keeper.page.evaluate("dispatchEvent(new Event('online'))")
    await expect(keeper("#points-1")).to_have_value("")
    await tap("1", "Next player", "Chinchón", "Add the round")
    await expect(follower("h1")).to_have_text("Ivo wins.")
    await expect(follower(".pad-sheet tbody tr")).to_have_count(2)
