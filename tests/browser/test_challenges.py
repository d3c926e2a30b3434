import re

from playwright.async_api import expect

from tests import deals
from tests.browser.inspection import barriers, scrolls_sideways
from tests.browser.player import SMALL_PHONE, check_in_the_replay


async def play_out(player, site):
    site.backstage("play_out", player.page.url.split("/")[-2])
    await player.button("Final standings").click()


async def test_a_visitor_plays_the_day_and_checks_its_deals_the_next(visitors, site):
    site.backstage("fix_todays_deals", deals.PLAIN)
    visitor = await visitors.new(screen=SMALL_PHONE)
    await visitor.page.goto("/")
    await visitor("#to-the-daily").click()
    await visitor.button("Play today's deals").click()
    await visitor.sees_phase("draw")
    table = visitor.page.url
    await expect(visitor("#hint")).to_be_hidden()
    await visitor.draw()
    await visitor.sees_phase("discard")

    await visitor.page.goto("/")
    await visitor.button("To the table").click()
    await visitor.sees_phase("discard")
    await play_out(visitor, site)
    await expect(visitor(".outcome__result")).to_contain_text("Your margin")
    await expect(visitor("#rematch")).to_be_hidden()
    await visitor.button("See the board").click()
    await expect(visitor.button("Register to join the board")).to_be_visible()
    await expect(visitor("#line")).to_have_value(re.compile("[🟩🟥⬜]{5} .* http"))
    assert (await barriers(visitor), await scrolls_sideways(visitor)) == ([], False)

    await check_in_the_replay(visitor, table)
    await expect(visitor("#deal-check")).to_contain_text("the secret is not revealed yet")
    site.backstage("make_today_yesterday")
    await check_in_the_replay(visitor, table)
    await expect(visitor("#deal-check")).to_have_attribute("data-verdict", "fair")
    await expect(visitor("#deal-check")).to_contain_text("everybody got, and your cards match")


async def test_a_friend_comes_by_the_link_and_the_page_follows(visitors, site):
    ana, friend = await visitors.new("Ana"), await visitors.new(screen=SMALL_PHONE)
    await ana.page.goto("/daily/")
    await ana("#challenge-a-friend").click()
    await ana.button("Make the challenge").click()
    link = await ana("#link").input_value()
    site.backstage("play_challenge", link.removeprefix(site.url), "Ana")
    await ana.page.reload()
    await expect(ana("#comparison tbody tr")).to_have_count(1)

    await friend.page.goto(link)
    await friend.page.get_by_label("Your name").fill("Beto")
    await friend.button("Play these deals").click()
    await friend.sees(lambda view: view["phase"] != "waiting")
    await expect(ana("#unfinished")).to_contain_text("~Beto")
    await play_out(friend, site)
    await friend.button("See the board").click()
    for player in (ana, friend):
        await expect(player("#comparison tbody tr")).to_have_count(2)
    assert (await barriers(friend), await scrolls_sideways(friend)) == ([], False)
    await friend("#comparison").get_by_role("link", name="Ana").click()
    await expect(friend("#slider")).to_be_visible()
