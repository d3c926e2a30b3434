"""A club's weekly Swiss and a knockout, as their players and their organiser see them."""

from datetime import UTC, datetime, timedelta
from typing import Any

from scripts.screenshots.camera import shoot
from tests.browser.fixtures import NAMES
from tests.browser.player import SCREENS

SURNAMES = ("Horvat", "Fernández Ruiz", "Kovačević")


async def photograph_tournaments(visitors: Any, size: str) -> None:
    site = visitors.site
    ana, visitor = [await visitors.new(name, SCREENS[size]) for name in ("Ana", None)]

    async def visit(player: Any, path: str, name: str) -> None:
        await player.page.goto(path)
        await shoot(player, f"{size}-tournament-{name}", whole=True)

    club = site.backstage("club_of", "Los Primos", NAMES)
    await visit(ana, f"/tournaments/new/?club={club}", "new")
    start = f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%d}T20:00"
    weekly = {"name": "Viernes de Chinchón", "club": club, "weekly": "on", "starts_at": start}
    for kind, fields in {"swiss": weekly, "knockout": {"system": "knockout"}}.items():
        code = site.backstage("make_tournament", "Ana", breaks="on", **fields)
        page = f"/tournaments/{code}/"
        site.backstage("enter_tournament", code, NAMES[6::-1])
        await visit(ana if kind == "swiss" else visitor, page, f"{kind}-open")
        for stage in (1, 2, 3):
            await ana.page.goto("/rules/")
            site.backstage("seconds_to_pair", code)
            if stage == 2:
                if "data-go" in await (await ana.page.request.get(page)).text():
                    await ana.page.goto(page)
                    await ana("#waiting-note b").wait_for()
                    await shoot(ana, f"{size}-tournament-{kind}-waiting")
                for path, name in {"": "running", "organise/": "desk", "screen/": "screen"}.items():
                    await visit(ana, page + path, f"{kind}-{name}")
            site.backstage("decide_stage_at_random", code)
        await visit(ana, page, f"{kind}-over")
    await visit(ana, f"{page}results/", "results")
    await visit(ana, await ana(".meeting a").first.get_attribute("href"), "correct")
    for path, name in {"/tournaments/": "list", f"/clubs/{club}/": "club"}.items():
        await visit(ana, path, name)
    await visit(ana, await ana("#season h2 a").get_attribute("href"), "season")
    await visit(ana, "/players/Ana/", "profile")
    await _photograph_real_cards(site, ana, size)


async def _photograph_real_cards(site: Any, ana: Any, size: str) -> None:
    async def picture(name: str, path: str | None = None) -> None:
        if path:
            await ana.page.goto(path)
        await shoot(ana, f"{size}-real-cards-{name}", whole=True)

    code = site.backstage(
        "make_tournament", "Ana", system="knockout", cards="real", seats=4, advance=2
    )
    page = f"/tournaments/{code}/"
    await picture("change", f"{page}change/")
    await ana.page.goto(f"{page}enter/")
    names = [f"{first} {last}" for last in SURNAMES for first in NAMES][:23]
    await ana("textarea").fill("\n".join(f"{n}. {name}" for n, name in enumerate(names, 1)))
    await ana("#check").click()
    await picture("list")
    await ana("#enter").click()
    await picture("open", f"{page}organise/")
    site.backstage("seconds_to_pair", code)
    for path in ("organise", "paper", "screen", "results"):
        await picture(path, f"{page}{path}/")
    await picture("result", await ana(".meeting a").first.get_attribute("href"))
    site.backstage("type_all_results", code)
    await picture("over", page)
    await picture("screen-over", f"{page}screen/")
