import pytest

from tests import deals
from tests.browser.inspection import barriers, clashes, scrolls_sideways
from tests.browser.player import SCREENS, SMALL_PHONE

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


async def test_nothing_overlaps_or_is_cut_off_on_any_screen(visitors):
    ana, *_ = await visitors.game(deals.FOUR_SEATS, 4, locale="es")
    await ana.double_click(ana("#stock"))
    await ana.sees_phase("discard")
    found = {}
    for is_large in (False, True):
        await ana.page.evaluate(
            "(on) => document.body.classList.toggle('large-cards', on)", is_large
        )
        for name, screen in SCREENS.items():
            await ana.page.set_viewport_size(screen["viewport"])
            found[name, is_large] = await clashes(ana, *ON_THE_FELT)
    await ana("#close").click()
    await ana.sees_phase("result")
    # On the smallest phone, four hands scroll within their sheet.
    for name in ("desktop", "phone", "sideways"):
        await ana.page.set_viewport_size(SCREENS[name]["viewport"])
        found[name, "showdown"] = await clashes(ana, *IN_THE_OUTCOME)
    assert {where: faults for where, faults in found.items() if faults} == {}


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_table_has_no_barrier(visitors, scheme):
    ana, _ = await visitors.game(deals.CLOSES_AT_ONCE, table={"limit": 1}, color_scheme=scheme)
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
        visitor: f"/ /rules/ /accounts/login/ /accounts/signup/ /x/ /tables/{code}/ /fair-play/",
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
    ana, _ = await visitors.game(deals.PLAIN)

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
    ana = await visitors.new("Ana")
    await ana.open_table(site.backstage("table_for", ["Ana"], seat_count=2))
    await ana.page.wait_for_load_state("networkidle")
    sizes = await ana.page.evaluate(
        "Object.fromEntries(performance.getEntries().map((e) => [e.name, e.transferSize ?? 0]))"
    )
    assert any("deck" in name and size for name, size in sizes.items())
    assert sum(sizes.values()) < 300_000
