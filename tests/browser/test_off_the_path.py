"""Double taps, bad connections, and pages that must follow what happens elsewhere."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.async_api import expect

from tests import deals
from tests.browser.player import PHONE
from tests.services import until
from tests.web_client import PASSWORD, WebClient

LOAD_AGAIN = """async (element) => {
  const script = performance.getEntries().find((entry) => entry.name.includes("js/fragments"));
  await (await import(script.name)).load(element.closest("[data-source]"));
  return element.isConnected;
}"""


async def test_two_taps_register_once_and_undo_nothing(visitors):
    visitors.account("Ivo")
    guest = await visitors.new(None, PHONE)
    await guest.page.goto("/")
    await guest.button("Play against the computer").click()
    await guest.sees(lambda view: view["seq"])
    await guest.page.goto("/accounts/signup/")
    for name, text in {
        "username": "Tapper",
        "email": "t@example.com",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }.items():
        await guest(f"[name={name}]").fill(text)
    await guest.tap(guest("main .button--primary"), 2)
    await expect(guest(".messages")).to_have_text("Welcome, Tapper! Your account is ready.")

    await guest.page.goto("/players/Ivo/")
    await guest.tap(guest.button("Add friend"), 2)
    await expect(guest.button("Withdraw the request")).to_be_visible()
    await guest.page.reload()
    await guest.button("Withdraw the request").click()
    await expect(guest.button("Add friend")).to_be_visible()


async def test_all_that_was_missed_is_shown_above_the_drawer_until_the_player_acts(visitors, site):
    ivo = await visitors.game_for_one(deals.CLOSES_AT_ONCE, screen=PHONE, name="Ivo")
    await ivo("#panel-toggle").click()
    await ivo.go_offline()
    visitors.scene("play_turn", ivo.code, "discard", "7c")
    visitors.scene("time_out", ivo.code)
    visitors.scene("play_turn", ivo.code, "close", "10o")
    # The result's time runs out, and then that of Ivo's first turn in the next round.
    for _ in range(2):
        visitors.scene("time_out", ivo.code)

    await ivo.page.context.set_offline(False)
    told = "Your time ran out.*Round 1 ended.*Your time ran out.*if you miss 1 more turn,"
    await expect(ivo("#notice")).to_have_text(re.compile(told))
    await ivo.button("Show the hands").click()
    await expect(ivo("#old-round .hand")).to_have_count(2)
    await ivo.page.reload()
    await expect(ivo("#notice")).to_have_text(re.compile(told))
    site.backstage("pass_turns", ivo.code, 1)
    await ivo.draw()
    await expect(ivo("#notice")).to_be_empty()


async def test_chat_sent_as_the_network_dies_arrives_once_and_errors_go(visitors, site):
    ana, chatter = await visitors.new("Ana"), await visitors.new("Chatter")
    is_dead = False

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: is_dead or server.send(message))

    await chatter.page.route_web_socket(re.compile("/ws/"), relay)
    code = site.backstage("table_for", ["Ana", "Chatter"], deal=deals.PLAIN)
    for player in (ana, chatter):
        await player.open_table(code)
    is_dead = True
    await chatter("#chat-text").fill("Still there?")
    await chatter.page.keyboard.press("Enter")
    await chatter.button("Oops!").click()
    await expect(chatter(".chat__line--unsent")).to_have_count(2)
    is_dead = False
    await chatter.page.evaluate("dispatchEvent(new Event('online'))")
    for player in (ana, chatter):
        await expect(player(".chat__line")).to_have_text(["Chatter Still there?", "Chatter Oops!"])
    await expect(chatter(".chat__line--unsent")).to_have_count(0)

    await chatter("#chat-text").fill("\u200b")
    await chatter("#chat-text").press("Enter")
    await expect(chatter("#chat-error")).to_have_text("Type something first.")
    await chatter.page.keyboard.type("a")
    await expect(chatter("#chat-error")).to_be_empty()
    site.backstage("impose", "Chatter", "mute")
    await chatter.page.reload()
    await expect(chatter(".chat__muted")).to_be_visible()
    await expect(chatter("#chat-text")).to_be_hidden()


async def test_no_socket_is_tried_until_the_site_answers_a_plain_request(visitors):
    visitor, sockets, probes = await visitors.new(), [], []
    visitor.expected_faults = "502"

    async def refuse(socket):
        sockets.append(socket)
        await socket.close()

    async def bad_gateway(route):
        probes.append(route)
        await route.fulfill(status=502)

    await visitor.page.route_web_socket(re.compile("/ws/"), refuse)
    await visitor.page.route("**/manifest.webmanifest", bad_gateway)
    await visitor.page.goto("/")
    await until(lambda: len(probes) >= 2, "two probes")
    assert len(sockets) == 2
    await visitor.page.unroute("**/manifest.webmanifest")
    await until(lambda: len(sockets) > 2, "another socket")


async def test_a_host_in_the_lobby_is_called_to_the_table(visitors, site):
    host, other = await visitors.new("Ana"), await visitors.new("Ivo")
    code = site.backstage("table_for", ["Ana"], seat_count=2)
    for player in (host, other):
        await player.page.goto("/")
    await other(f"#sit-{code}").click()
    await expect(host(".way-back")).to_contain_text(
        re.compile(r"Ivo.*waiting for you.*Time left: 0:\d\d", re.S)
    )
    await expect(host.page).to_have_title(re.compile("^❗"))
    await host.button("Back to the table").click()
    await other.sees_phase("draw")


async def test_a_friend_is_removed_only_after_a_question(visitors, site):
    keeper = await visitors.new("Keeper")
    site.backstage("ask_to_be_friends", "Kept", "Keeper")
    await keeper.page.goto("/friends/")
    await keeper("main").get_by_role("button", name="Accept").click()
    for answer, friends in (("No", 1), ("Remove friend", 0)):
        await keeper.page.reload()
        await keeper("#friends").get_by_role("button", name="Remove friend").click()
        await expect(keeper("#question")).to_contain_text("Remove Kept from your friends?")
        await keeper("#question").get_by_role("button", name=answer).click()
        await expect(keeper("#friends li")).to_have_count(friends)


async def test_the_chat_is_a_key_away_and_resigning_folds_the_drawer(visitors):
    ana = await visitors.game_for_one(deals.PLAIN)
    press = ana.page.keyboard.press
    await ana("#stock").focus()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        await press(key)
    await expect(ana("#chat-text")).to_be_focused()
    await press("Escape")
    await expect(ana("#stock")).to_be_focused()
    await ana.page.set_viewport_size(PHONE["viewport"])
    await expect(ana("#panel")).to_be_hidden()
    await press("t")
    await expect(ana("#chat-text")).to_be_focused()
    await expect(ana("#chat-text")).to_have_value("")
    await ana("#panel [data-turns-to=scores]").click()
    await ana("#resign").click()
    await ana("#confirm-resign [value=resign]").click()
    await expect(ana("#outcome-title")).to_have_text("Ivo wins.")
    await expect(ana("#panel")).to_be_hidden()


async def test_dates_are_in_the_readers_time_zone(visitors):
    visitors.account("Ana")
    # 25 hours apart, so it is never the same day in both.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        reader = await visitors.new(timezone_id=zone)
        await reader.page.goto("/players/Ana/")
        joined = reader(".identity time")
        moment = datetime.fromisoformat(await joined.get_attribute("datetime"))
        await expect(joined).to_have_text(re.compile(f"^{moment.astimezone(ZoneInfo(zone)).day} "))


async def test_the_form_offers_coming_back_only_where_it_can_apply(visitors):
    ana = await visitors.new("Ana")
    await ana.page.goto("/tables/new/")
    await ana.page.get_by_text("House rules", exact=True).click()
    await expect(ana("[name=come_back]")).to_be_hidden()
    await ana("[name=seats][value='3']").check()
    await expect(ana("[name=come_back]")).to_be_visible()


async def test_an_unchanged_live_part_keeps_the_button_under_the_finger(visitors):
    visitors.account("Ivo")
    eva = await visitors.new("Eva")
    await eva.page.goto("/players/Ivo/")
    assert await eva.button("Add friend").evaluate(LOAD_AGAIN)


async def test_a_guests_table_goes_on_after_logging_in_in_another_tab(visitors):
    guest = await visitors.new()
    await guest.page.goto("/")
    await guest.button("Play against the computer").click()
    await guest.sees(lambda view: view["seq"])
    with WebClient(visitors.site.url) as elsewhere:
        elsewhere.register("Returning")
    tab = await visitors.tab(guest.page.context)
    await tab.page.goto("/accounts/login/")
    await tab("[name=login]").fill("Returning")
    await tab("[name=password]").fill(PASSWORD)
    await tab("main .button--primary").click()
    await guest.sees(lambda view: view["seats"][0]["name"] == "Returning")
    await expect(guest("#refused")).to_be_hidden()


async def test_a_table_follows_a_new_name_a_forfeit_and_a_logout(visitors, site):
    rude = await visitors.game_for_one(deals.FOUR_SEATS, 4, name="Rude")
    await rude("#chat-text").fill("Hi")
    await rude.page.keyboard.press("Enter")
    await expect(rude(".chat__line:not(.chat__line--unsent)")).to_have_text("Rude Hi")
    site.backstage("replace_nickname", "Rude")
    await expect(rude(".chat__line")).to_have_text(re.compile(r"player#\d+ Hi"))
    await rude.page.reload()
    await rude.button("Choose another").click()
    await expect(rude("[name=username], [name=nickname]")).to_be_editable()
    assert "popup" not in await (await rude.page.request.get("/inbox/")).text()

    await rude.open_table(rude.code)
    site.backstage("forfeit", rude.code, 0)
    await expect(rude("#notice")).to_have_text(
        "You missed too many turns, and are out of the game."
    )
    site.backstage("log_out", rude.view["seats"][0]["name"])
    await rude("#refused").get_by_role("link", name="Log in").click()
    assert rude.page.url.endswith(f"/accounts/login/?next=/tables/{rude.code}/")
