"""Open pages follow by topic, and keep what is being typed.

The changes come through the site itself, since a nudge does not leave an embedded process.
"""

from playwright.async_api import expect

from tests.web_client import WebClient

MARK_UNTIL_SWAPPED = """part => {
    part.dataset.old = "";
    part.addEventListener("swapped", () => delete part.dataset.old);
}"""


async def test_an_announcement_keeps_a_half_typed_name_and_a_new_name_reaches_the_tab(
    visitors, site
):
    organiser = WebClient(site.url, cookies={"sessionid": site.backstage("session_for", "Ana")})
    code = site.backstage("make_tournament", "Ana", access="link")
    guest = await visitors.new()
    await guest.page.goto(f"/tournaments/{code}/")
    await guest("#id_name").fill("Marí")
    field = await guest("#id_name").element_handle()

    async def announce(text):
        await guest("#own-part").evaluate(MARK_UNTIL_SWAPPED)
        organiser.submit(f"/tournaments/{code}/organise/", text=text)
        await expect(guest("#board")).to_contain_text(text)
        await expect(guest("#own-part[data-old]")).to_have_count(0)

    await announce("Tapas at nine")
    await guest.page.keyboard.type("a")
    assert await field.evaluate("field => field.isConnected && field.value") == "María"

    await guest("h1").click()
    await announce("Wine at ten")
    await expect(guest("#id_name")).to_have_value("María")

    member = await visitors.new("Ivo")
    await member.page.goto(f"/tournaments/{code}/")
    organiser.submit(f"/tournaments/{code}/change/", name="Copa Nueva")
    await expect(member.page).to_have_title("Copa Nueva · Chinchón")
    organiser.close()


async def test_a_replaced_name_and_a_lifted_ban_need_no_reload(visitors, site):
    player = await visitors.new("Rude_One")
    player.expected_faults = "403"
    await player.page.goto("/rules/")
    session, pk = site.backstage("session_for", "Mod"), site.backstage("user_id", "Rude_One")
    site.backstage("make_moderator", "Mod")

    def act(action, **fields):
        with WebClient(site.url, cookies={"sessionid": session}) as moderator:
            moderator.submit(f"/admin/accounts/user/act/{action}/?id={pk}", reason="Rude", **fields)

    act("rename")
    await expect(player("[data-name-of=user]")).to_have_text(f"player#{pk}")
    act("ban", hours=1)
    await expect(player("h1")).to_have_text("You are banned")
    act("lift")
    await expect(player.button("Play with anyone")).to_be_visible()
