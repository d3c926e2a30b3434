"""Open pages follow by topic, and keep what is being typed."""

from playwright.async_api import expect

MARK_UNTIL_SWAPPED = """part => {
    part.dataset.old = "";
    part.addEventListener("swapped", () => delete part.dataset.old);
}"""


async def test_an_announcement_keeps_a_half_typed_name(visitors, site):
    site.backstage("session_for", "Ana")
    code = site.backstage("make_tournament", "Ana", access="link")
    guest = await visitors.new()
    await guest.page.goto(f"/tournaments/{code}/")
    await guest("#id_name").fill("Marí")
    field = await guest("#id_name").element_handle()

    async def announce(text):
        await guest("#own-part").evaluate(MARK_UNTIL_SWAPPED)
        site.backstage("announce", code, text)
        await expect(guest("#board")).to_contain_text(text)
        await expect(guest("#own-part[data-old]")).to_have_count(0)

    await announce("Tapas at nine")
    await guest.page.keyboard.type("a")
    assert await field.evaluate("field => field.isConnected && field.value") == "María"

    await guest("h1").click()
    await announce("Wine at ten")
    await expect(guest("#id_name")).to_have_value("María")


async def test_a_replaced_name_and_a_lifted_ban_need_no_reload(visitors, site):
    player = await visitors.new("Rude_One")
    player.expected_faults = "403"
    await player.page.goto("/rules/")
    name = site.backstage("replace_nickname", "Rude_One")
    await expect(player("[data-name-of=user]")).to_have_text(name)
    site.backstage("impose", name, "ban")
    await expect(player("h1")).to_have_text("You are banned")
    site.backstage("lift", name)
    await expect(player.button("Quick play")).to_be_visible()
