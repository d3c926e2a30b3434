import pytest
from playwright.async_api import expect

from tests import deals
from tests.browser.inspection import barriers, clashes, scrolls_sideways
from tests.browser.player import DESKTOP, SCREENS, SMALL_PHONE

ON_THE_FELT = (
    ".bar > *",
    ".seat__cards .card",
    ".seat__plate",
    ".seat__arrow",
    ".seat__note",
    ".pile",
    ".piles__state",
    ".prompt",
    "#close",
    "#hint",
    "#hand .card",
    ".tools > *",
)
IN_THE_OUTCOME = (".outcome__head", "#outcome .hand", ".outcome__foot")
# What a browser's own bars leave of a small phone and of a laptop.
SHORT_AND_SIDEWAYS = {"width": 667, "height": 340}
WINDOWS = {name: screen["viewport"] for name, screen in SCREENS.items()} | {
    "short": {"width": 360, "height": 560},
    "short and sideways": SHORT_AND_SIDEWAYS,
    "laptop": {"width": 1366, "height": 650},
}

# A closed list never scrolls, so it is compared with the width that it would take by itself.
_SQUEEZED = """(elements) => elements.filter((element) => {
  if (!element.matches("select")) return element.scrollWidth > element.clientWidth;
  const width = element.offsetWidth;
  Object.assign(element.style, { flex: "none", width: "auto" });
  return element.offsetWidth > width;
}).map((element) => element.outerHTML.slice(0, 80))"""


async def squeezed(player, selector):
    return await player(selector).filter(visible=True).evaluate_all(_SQUEEZED)


async def test_nothing_overlaps_or_is_cut_off_on_any_screen(visitors):
    ana = await visitors.game_for_one(deals.FOUR_SEATS, 4, locale="es")
    await ana.double_click(ana("#stock"))
    await ana.sees_phase("discard")
    found = {}
    for is_large in (False, True):
        await ana.page.evaluate(
            "(on) => document.body.classList.toggle('large-cards', on)", is_large
        )
        for name, size in WINDOWS.items():
            await ana.page.set_viewport_size(size)
            found[name, is_large] = await clashes(ana, *ON_THE_FELT)
    await ana("#close").click()
    await ana.sees_phase("result")
    for name, size in WINDOWS.items():
        await ana.page.set_viewport_size(size)
        found[name, "showdown"] = await clashes(ana, *IN_THE_OUTCOME)
    assert {where: faults for where, faults in found.items() if faults} == {}


async def test_four_hands_lie_two_by_two_and_ones_own_is_in_sight(visitors):
    ana, _, _, last = await visitors.game(deals.FOUR_SEATS, 4, DESKTOP)
    await last.page.set_viewport_size(SMALL_PHONE["viewport"])
    await ana.double_click(ana("#stock"))
    await ana("#close").click()
    await ana.sees_phase("result")
    await expect(last(".hand--yours")).to_be_in_viewport(ratio=0.98)
    for size in (DESKTOP["viewport"], SHORT_AND_SIDEWAYS):
        await ana.page.set_viewport_size(size)
        lefts = await ana("#outcome .hand").evaluate_all("all => all.map((e) => e.offsetLeft)")
        assert lefts[0] == lefts[2] < lefts[1] == lefts[3]


async def test_no_name_total_or_choice_is_squeezed_on_a_small_phone(visitors, site):
    ana = await visitors.new("Ana", SMALL_PHONE, locale="hr")
    await ana.page.goto("/")
    await ana("#practice-summary").click()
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
    await visitors.new("Ivo")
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
    found = {}
    for name, size in WINDOWS.items():
        await visitor.page.set_viewport_size(size)
        found[name] = await clashes(visitor, ".bar > *", ".seat__cards .card", ".pile")
    assert {where: faults for where, faults in found.items() if faults} == {}


async def clashes_in_every_window(player, *selectors):
    found = {}
    for name, size in WINDOWS.items():
        await player.page.set_viewport_size(size)
        found[name] = await clashes(player, *selectors)
    return {where: faults for where, faults in found.items() if faults}


@pytest.mark.parametrize("opponents", [1, 3])
async def test_a_tip_covers_nothing_and_can_be_put_aside(visitors, site, opponents):
    ana = await visitors.new("Ana", SMALL_PHONE, is_new_player=True, locale="es")
    deal = deals.PLAIN if opponents == 1 else deals.FOUR_SEATS
    await ana.open_table(
        site.backstage("table_for", ["Ana"], computers=["easy"] * opponents, deal=deal)
    )
    await expect(ana("#notice")).to_contain_text("Junta tres")
    assert await clashes_in_every_window(ana, "#notice-box", *ON_THE_FELT) == {}
    await expect(ana("#notice")).to_contain_text("Junta tres")
    await ana("#dismiss").click()
    await expect(ana("#notice")).to_be_empty()


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_notices_and_errors_are_readable_and_cover_nothing(visitors, site, scheme):
    ana = await visitors.game_for_one(deals.PLAIN, color_scheme=scheme, locale="es")
    site.backstage("set_time_left", ana.code, 0, seq=1)
    await expect(ana("#notice")).to_contain_text("Se te acabó el tiempo")
    for _ in range(6):
        await ana("#chat [data-phrase=oops]").click()
    await expect(ana("#chat-error")).not_to_be_empty()
    found = await barriers(ana)
    assert await clashes_in_every_window(ana, "#notice-box", *ON_THE_FELT) == {}
    await ana("#dismiss").click()
    await ana.go_offline()
    assert found + await barriers(ana) == []
    assert await clashes_in_every_window(ana, "#connection", *ON_THE_FELT) == {}


async def test_notices_come_one_at_a_time_and_leave_the_piles_their_size(visitors, site):
    late = await visitors.game_for_one(deals.PLAIN, screen=SMALL_PHONE, name="Late", locale="es")
    site.backstage("set_time_left", late.code, 0, seq=1)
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


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_a_friend_request_covers_no_button_and_can_be_put_aside(visitors, site, scheme):
    name = f"Wanted_{scheme}"
    await visitors.new("Ana")
    wanted = await visitors.new(name, SMALL_PHONE, color_scheme=scheme, locale="hr")
    await wanted.open_table(site.backstage("table_for", ["Ana", name], seat_count=4))
    site.backstage("ask_to_be_friends", f"Asker_{scheme}", name)
    await wanted.page.reload()
    await expect(wanted(".popup")).to_be_visible()
    assert await barriers(wanted) == []
    assert await clashes_in_every_window(wanted, ".popup", "#waiting") == {}
    await wanted.button("Kasnije").click()
    await expect(wanted(".popup")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_forms_with_errors_have_no_barrier(visitors, scheme):
    visitor = await visitors.new(None, SMALL_PHONE, color_scheme=scheme)
    found = []
    for path in ("/accounts/signup/", "/accounts/login/"):
        await visitor.page.goto(path)
        for field in await visitor("main input:visible").all():
            await field.fill("a@b.c")
        await visitor("main .button--primary").click()
        await expect(visitor("main [role=alert]").first).to_be_visible()
        found += await barriers(visitor)
    assert found == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_table_has_no_barrier(visitors, scheme):
    ana = await visitors.game_for_one(deals.CLOSES_AT_ONCE, table={"limit": 1}, color_scheme=scheme)
    await ana.double_click(ana("#stock"))
    await ana.sees_phase("discard")
    found = await barriers(ana)
    await ana.button("Settings").click()
    found += await barriers(ana)
    await ana.page.keyboard.press("Escape")
    await ana("#close").click()
    await ana.sees_phase("over")
    assert found + await barriers(ana) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_pages_fit_a_small_phone_and_have_no_barrier(visitors, site, scheme):
    options = {"screen": SMALL_PHONE, "color_scheme": scheme, "locale": "hr"}
    ana, visitor = await visitors.new("Ana", **options), await visitors.new(**options)
    visitor.expected_faults = "404"
    code = site.backstage("table_for", ["Ana"], seat_count=4)
    pages = {
        visitor: "/ /rules/ /rules/?preset=conga&decks=2 /accounts/login/ /accounts/signup/ /x/ "
        f"/tables/{code}/ /fair-play/",
        ana: "/ /tables/new/ /accounts/email/ /accounts/profile/ /players/Ana/ /friends/ "
        "/leaderboard/",
    }
    found = []
    for player, paths in pages.items():
        for path in paths.split():
            await player.page.goto(path)
            found += await barriers(player) + [f"{path} scrolls"] * await scrolls_sideways(player)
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


async def test_the_tables_first_load_is_under_300_kb(visitors, site):
    # A kind of profile that no other test has used, so its cache is empty.
    ana = await visitors.new("Ana", user_agent="A first visit")
    await ana.open_table(site.backstage("table_for", ["Ana"], seat_count=2))
    await ana.page.wait_for_load_state("networkidle")
    sizes = await ana.page.evaluate(
        "Object.fromEntries(performance.getEntries().map((e) => [e.name, e.transferSize ?? 0]))"
    )
    assert any("deck" in name and size for name, size in sizes.items())
    assert sum(sizes.values()) < 300_000
