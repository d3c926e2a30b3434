from playwright.async_api import expect

from tests.browser.inspection import barriers
from tests.browser.player import SMALL_PHONE
from tests.socket_player import open_socket


async def test_a_member_makes_a_bot_which_is_marked_from_the_lobby_to_the_ending(visitors):
    owner, ana = await visitors.new("Ivo", SMALL_PHONE), await visitors.new("Ana", SMALL_PHONE)
    await owner.page.goto("/bots/")
    await owner("[name=name]").fill("Botko")
    await owner.button("Make a bot").click()
    token = await owner("#token").input_value()
    assert await barriers(owner) == []
    visitors.scene("bot_at_its_table", "Botko", "Ana")

    await ana.page.goto("/")
    await expect(ana(".open-table")).to_contain_text("Ivo's bot")
    code = await ana(".open-table").get_attribute("data-table")
    await ana(".open-table .button").click()
    await expect(ana(".chair").first).to_contain_text("Ivo's bot")
    async with open_socket(visitors.site.url, f"/ws/tables/{code}/", token=token):
        await ana.sees_phase("draw")
        await expect(ana("#seats")).to_contain_text("Ivo's bot")
        await ana("#seats").get_by_role("img", name="Ivo's bot").click()
        await expect(ana.page.get_by_role("link", name="Ivo's bot")).to_be_visible()
        await ana.page.keyboard.press("Escape")
        visitors.site.backstage("resign", code, 1)
        await expect(ana("#outcome")).to_contain_text("Botko (Ivo's bot)")


async def test_a_moderators_menu_follows_the_queue(visitors):
    moderator, ana = await visitors.new("Mia", SMALL_PHONE), await visitors.new("Ana")
    visitors.account("Leo")
    visitors.site.backstage("make_moderator", "Mia")
    visitors.scene("close_reports")
    await moderator.page.goto("/")
    await moderator(".menu summary").click()
    await ana.page.goto("/players/Leo/report/")
    await ana("[name=reason]").select_option("cheating")
    await ana("main form button").click()
    await moderator.page.get_by_role("link", name="Moderators' desk 1").click()
    await moderator.page.get_by_role("link", name="Leo").click()
    await expect(moderator(".evidence")).to_contain_text("None of it is proof")
