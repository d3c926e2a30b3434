import re

from playwright.async_api import expect

from tests import deals
from tests.browser.player import PHONE


async def play_against_the_computer(visitor, site):
    """With a known deal: on a lucky one the computer closes before the visitor's first turn."""

    async def fix_the_deal(route):
        redirect = await route.fetch(max_redirects=0)
        site.backstage("fix_deal", redirect.headers["location"].split("/")[-2], deals.PLAIN)
        await route.fulfill(response=redirect)

    await visitor.page.route("**/practice/", fix_the_deal, times=1)
    await visitor.button("Play against the computer").click()
    view = await visitor.sees(lambda view: view["phase"] == "draw")
    assert (view["turn"], view["discard"]) == (0, "10o")
    return view


async def test_a_new_visitor_plays_against_the_computer(visitors, site):
    visitor = await visitors.new(screen=PHONE, is_new_player=True)
    await visitor.page.goto("/")
    await play_against_the_computer(visitor, site)
    await expect(visitor("#round")).to_have_text("Round 1/3")
    await expect(visitor(".bar__goal")).to_have_text("Lowest total wins")
    await expect(visitor.page.get_by_role("img", name="Computer, normal")).to_be_visible()
    await expect(visitor("#notice")).to_contain_text("First tap a pile")
    await visitor("#hint").click()
    await expect(visitor("#notice")).to_contain_text(
        re.compile("Draw from the stock|Take the discard")
    )
    await expect(visitor(".pile.hinted")).to_have_count(1)

    await visitor.draw()
    await visitor.discard("12e")
    await visitor.sees(lambda view: view["seq"] >= 5)
    visitor.code = visitor.page.url.split("/")[-2]
    final = await visitors.play_until(visitor, "over")
    assert final["winner"] is not None
    await visitor.button("Final standings").click()
    await expect(visitor.button("Register to keep your games")).to_be_visible()


async def test_a_visitor_chooses_the_level_and_can_read_about_the_opponent(visitors, site):
    visitor = await visitors.new()
    await visitor.page.goto("/")
    await expect(visitor("#practice-chosen")).to_have_text("Knight (normal) · Match of 3 rounds")
    await visitor.page.get_by_text("Level and length against the computer").click()
    for name, choice in {"level": "expert", "limit": "70"}.items():
        await visitor(f"#practice [name={name}]").select_option(choice)
    await visitor.button("Traditional").click()
    await expect(visitor("#my-rules [aria-current]")).to_have_text("Traditional")
    view = await play_against_the_computer(visitor, site)
    assert (view["table"]["limit"], view["table"]["preset"]) == (70, "traditional")
    assert [seat["computer"] for seat in view["seats"]] == [None, "expert"]
    await expect(visitor("#open-invite")).to_be_hidden()
    await visitor.button("Player information").click()
    await expect(visitor("#player").get_by_text("Computer, expert")).to_be_visible()
    await visitor("#player-tabs button").first.click()
    await expect(visitor("#player").get_by_text("A guest, without an account.")).to_be_visible()
