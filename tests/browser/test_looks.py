import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser.fixtures import NAMES
from tests.browser.inspection import (
    IN_THE_OUTCOME,
    ON_THE_FELT,
    TIGHTEST,
    WINDOWS,
    barriers_in_both_themes,
    clashes_in,
    scrolls_sideways,
    squeezed,
)
from tests.browser.player import SCREENS, SMALL_PHONE


async def test_nothing_overlaps_or_is_cut_off_on_any_screen(visitors):
    ana = await visitors.game_for_one(deals.FOUR_SEATS, 4, language="es")
    await ana.draw()
    await ana.sees_phase("discard")
    assert await clashes_in(ana, WINDOWS, *ON_THE_FELT) == {}
    await ana.page.evaluate("document.body.classList.add('large-cards')")
    assert await clashes_in(ana, WINDOWS, *ON_THE_FELT) == {}
    await ana("#close").click()
    await ana.sees_phase("result")
    assert await clashes_in(ana, WINDOWS, *IN_THE_OUTCOME) == {}


async def test_four_hands_lie_two_by_two_and_ones_own_is_in_sight(visitors):
    last = await visitors.game_for_one(deals.FOUR_SEATS, 4, SMALL_PHONE, name=NAMES[3])
    visitors.scene("play_turn", last.code, "close", "7e")
    await expect(last(".hand--yours")).to_be_in_viewport(ratio=0.98)
    for name in ("desktop", "short and sideways"):
        await last.page.set_viewport_size(WINDOWS[name])
        lefts = await last("#outcome .hand").evaluate_all("all => all.map((e) => e.offsetLeft)")
        assert lefts[0] == lefts[2] < lefts[1] == lefts[3]


async def test_no_name_total_or_choice_is_squeezed_on_a_small_phone(visitors, site):
    ana = await visitors.new("Ana", SMALL_PHONE, language="hr")
    await ana.page.goto("/")
    await ana("#way-options summary").click()
    found = await squeezed(ana, "select")
    options = {"computers": ["normal"] * 2, "seat_count": 4, "deal": deals.FOUR_SEATS}
    code = site.backstage("table_for", ["Ana"], **options)
    await ana.open_table(code)
    await expect(ana("#add-computer")).to_be_visible()
    found += await squeezed(ana, "select")
    await ana("#add-computer button").click()
    await ana.sees(lambda view: view["phase"] == "draw")
    found += await squeezed(ana, ".seat__name, .seat__total")
    await ana("#panel-toggle").click()
    await ana("#panel-turn").evaluate("mark => mark.hidden = false")
    found += await squeezed(ana, "#panel, #sheet th")
    await ana("#resign").click()
    await ana("#confirm-resign [value=resign]").click()
    visitors.account("Ivo")
    finished = site.backstage("blundered_game", ["Ivo", "Ana"])
    await ana.page.goto(f"/tables/{finished}/replay/")
    await ana("#panel-toggle").click()
    assert found + await squeezed(ana, "select") == []


async def test_four_open_hands_of_a_replay_keep_apart(visitors, site):
    site.backstage("finish_games", [["Replayer", "North", "East", "West"]])
    visitor = await visitors.new()
    await visitor.page.goto("/players/Replayer/")
    await visitor.button("Replay").click()
    await visitor.page.get_by_label("All hands open").check()
    await expect(visitor(".seat [data-card]")).to_have_count(21)
    assert await clashes_in(visitor, TIGHTEST, ".bar > *", ".seat__cards .card", ".pile") == {}


async def test_a_tip_covers_nothing_and_can_be_put_aside(visitors, site):
    ana = await visitors.new("Ana", SMALL_PHONE, is_new_player=True, language="es")
    await ana.open_table(
        site.backstage("table_for", ["Ana"], computers=["easy"] * 3, deal=deals.FOUR_SEATS)
    )
    await expect(ana("#notice")).to_contain_text("Junta tres")
    assert await clashes_in(ana, TIGHTEST, "#notice-box", *ON_THE_FELT) == {}
    await expect(ana("#notice")).to_contain_text("Junta tres")
    await ana("#dismiss").click()
    await expect(ana("#notice")).to_be_empty()


async def test_notices_and_errors_are_readable_and_cover_nothing(visitors):
    ana = await visitors.game_for_one(deals.PLAIN, language="es")
    visitors.scene("time_out", ana.code)
    await expect(ana("#notice")).to_contain_text("Se te acabó el tiempo")
    await ana.hold_timers("chat/chat")
    await ana("#chat-text").fill("\u200b")
    await ana("#chat-text").press("Enter")
    await expect(ana("#chat-error")).not_to_be_empty()
    found = await barriers_in_both_themes(ana)
    assert await clashes_in(ana, TIGHTEST, "#notice-box", *ON_THE_FELT) == {}
    await ana("#dismiss").click()
    await ana.go_offline()
    assert found + await barriers_in_both_themes(ana) == []
    assert await clashes_in(ana, TIGHTEST, "#connection", *ON_THE_FELT) == {}


async def test_notices_come_one_at_a_time_and_leave_the_piles_their_size(visitors, site):
    late = await visitors.game_for_one(deals.PLAIN, screen=SMALL_PHONE, name="Late", language="es")
    visitors.scene("time_out", late.code)
    site.backstage("impose", "Late", "mute")
    await late.page.reload()
    await expect(late("#notice")).to_contain_text("Se te acabó el tiempo")
    await expect(late(".popup")).to_be_attached()
    for shown, waiting in (("#dismiss", ".popup"), (".popup button", "#notice")):
        await expect(late(waiting)).to_be_hidden()
        for screen in ("sideways", "small"):
            await late.page.set_viewport_size(SCREENS[screen]["viewport"])
            assert (await late("#stock").bounding_box())["width"] >= 40
        await late(shown).click()


async def test_a_friend_request_covers_no_button_and_can_be_put_aside(visitors, site):
    name = "Wanted"
    visitors.account("Ana")
    wanted = await visitors.new(name, SMALL_PHONE, language="hr")
    await wanted.open_table(site.backstage("table_for", ["Ana", name], seat_count=4))
    site.backstage("ask_to_be_friends", "Asker", name)
    await wanted.page.reload()
    await expect(wanted(".popup")).to_be_visible()
    assert await barriers_in_both_themes(wanted) == []
    assert await clashes_in(wanted, TIGHTEST, ".popup", "#waiting") == {}
    await wanted.button("Kasnije").click()
    await expect(wanted(".popup")).to_have_count(0)


async def test_forms_with_errors_have_no_barrier(visitors):
    visitor = await visitors.new(None, SMALL_PHONE)
    found = []
    for path in ("/accounts/signup/", "/accounts/login/"):
        await visitor.page.goto(path)
        assert not await scrolls_sideways(visitor)
        for field in await visitor("main input:visible").all():
            await field.fill("a@b.c")
        await visitor("main .button--primary").click()
        await expect(visitor("main [role=alert]").first).to_be_visible()
        found += await barriers_in_both_themes(visitor)
    assert found == []


async def test_the_table_has_no_barrier(visitors):
    ana = await visitors.game_for_one(deals.CLOSES_AT_ONCE, table={"limit": 1})
    await ana.draw()
    await ana.sees_phase("discard")
    found = await barriers_in_both_themes(ana)
    await ana.button("Settings").click()
    found += await barriers_in_both_themes(ana)
    await ana.page.keyboard.press("Escape")
    await ana("#close").click()
    await ana.sees_phase("over")
    assert found + await barriers_in_both_themes(ana) == []


async def test_the_pages_fit_a_small_phone_and_have_no_barrier(visitors, site):
    options = {"screen": SMALL_PHONE, "language": "hr"}
    ana, visitor = await visitors.new("Ana", **options), await visitors.new(**options)
    visitor.expected_faults = "404"
    code = site.backstage("table_for", ["Ana"], seat_count=4)
    pages = {
        visitor: f"/ /rules/?preset=conga&decks=2 /x/ /tables/{code}/ /fair-play/",
        ana: "/ /tables/new/ /accounts/email/ /accounts/profile/ /players/Ana/ /friends/ "
        "/leaderboard/",
    }
    found = []
    for player, paths in pages.items():
        for path in paths.split():
            await player.page.goto(path)
            found += await barriers_in_both_themes(player)
            found += [f"{path} scrolls"] * await scrolls_sideways(player)
    assert found == []


async def test_the_theme_and_large_cards_are_remembered(visitors):
    ana = await visitors.game_for_one(deals.PLAIN)

    async def look():
        paper = await ana("#panel").evaluate("e => getComputedStyle(e).backgroundColor")
        return paper, await ana.card("7o").evaluate("e => e.offsetWidth")

    light, small = await look()
    await ana.button("Settings").click()
    await ana.button("Light or dark").click()
    await ana.page.get_by_label("Large cards").check()
    await ana.page.reload()
    dark, large = await look()
    assert (dark != light, large > 1.15 * small) == (True, True)


@pytest.mark.parametrize("page", ["front", "table"])
async def test_the_first_load_is_under_300_kb(visitors, site, page):
    # A kind of profile that no other test has used, so its cache is empty.
    ana = await visitors.new("Ana", user_agent=f"A first visit to the {page}")
    if page == "front":
        await ana.page.goto("/")
    else:
        await ana.open_table(site.backstage("table_for", ["Ana"], seat_count=2))
    await ana.page.wait_for_function(
        "() => performance.getEntries().some((entry) => entry.name.includes('deck'))"
    )
    await ana.page.evaluate("document.fonts.ready.then(() => {})")
    sizes = await ana.page.evaluate(
        "Object.fromEntries(performance.getEntries().map((e) => [e.name, e.transferSize ?? 0]))"
    )
    assert any("deck" in name and size for name, size in sizes.items())
    assert sum(sizes.values()) < 300_000
