import re

from playwright.async_api import expect

from tests.browser.player import PHONE


async def test_a_new_visitor_plays_a_whole_game_against_the_computer(visitors):
    visitor = await visitors.new(screen=PHONE)
    await visitor.page.goto("/")
    await visitor.button("Play against the computer").click()
    await visitor.sees(lambda view: view["phase"] == "draw" and view["turn"] == 0)
    await expect(visitor.page.get_by_role("img", name="Computer, normal")).to_be_visible()
    await expect(visitor("#notice")).to_contain_text("To draw, tap a pile twice")
    await visitor("#hint").click()
    await expect(visitor("#notice")).to_contain_text(
        re.compile("Draw from the stock|Take the discard")
    )
    await expect(visitor(".pile.hinted")).to_have_count(1)

    # Never closing and throwing the best card away makes for a short game.
    async def carelessly(frame):
        view = visitor.view
        if frame["type"] == "draw":
            await visitor.tap(visitor("#stock"), times=2)
        else:
            melded = [card for meld in view["layout"]["melds"] for card in meld]
            cheapest = min(view["hand"], key=lambda card: (card not in melded, int(card[:-1])))
            await visitor.tap(visitor.card(cheapest), times=2)

    final = await visitor.play_to_the_end(carelessly)
    assert final["winner"] is not None
    await expect(visitor.button("Register to keep your games")).to_be_visible()


async def test_a_visitor_chooses_the_level_and_can_read_about_the_opponent(visitors):
    visitor = await visitors.new()
    await visitor.page.goto("/")
    await visitor.page.get_by_label("Level").select_option("Expert")
    await visitor.page.reload()
    await visitor.button("Play against the computer").click()
    view = await visitor.sees(lambda view: view["phase"] == "draw")
    assert [seat["computer"] for seat in view["seats"]] == [None, "expert"]
    await expect(visitor("#open-invite")).to_be_hidden()
    await visitor.button("Player information").click()
    await expect(visitor("#player").get_by_text("Computer, expert")).to_be_visible()
    await visitor("#player-tabs button").first.click()
    await expect(visitor("#player").get_by_text("This player has no profile.")).to_be_visible()
