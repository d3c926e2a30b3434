"""Photographs the site on a throw-away server: `scripts/setup --dev`, then

    .venv/bin/python -m scripts.screenshots [desktop] [phone] [small] [sideways] [small-sideways]

The pictures go to `screenshots/`, and the README's to `docs/images/table.png`.
"""

import asyncio
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from tests import deals
from tests.browser import family, guided_game
from tests.browser.fixtures import visiting
from tests.browser.player import SCREENS
from tests.servers import ROOT, Site

FOLDER = ROOT / "screenshots"


async def shoot(player: Any, name: str, whole: bool = False) -> None:
    await player.page.screenshot(
        path=FOLDER / f"{name}.png", full_page=whole, animations="disabled"
    )


async def prefer(player: Any, name: str) -> None:
    await player(f"[data-preference={name}]").evaluate("box => box.click()")


async def photograph_table(visitors: Any, size: str) -> None:
    ana, *others = await visitors.game(deals.FOUR_SEATS, 4, SCREENS[size], {"limit": 50})
    await prefer(ana, "keepArranged")
    for player, line in zip(others, ("Sretno!", "¡Suerte a todos!"), strict=False):
        await player("#chat-text").fill(line)
        await player.page.keyboard.press("Enter")
    await ana.double_click(ana("#stock"))
    await ana.sees_phase("discard")
    await ana(".bubble").nth(1).wait_for()
    await shoot(ana, f"{size}-turn")
    await ana("#close").click()
    await ana.sees_phase("result")
    await shoot(ana, f"{size}-showdown")
    for player in (ana, others[0], others[2]):
        await player("#ready").click()
    await others[0].sees(lambda view: view["round"] == 2)
    await others[0].double_click(others[0]("#discard"))
    await ana.sees_phase("discard")
    await shoot(ana, f"{size}-their-turn")
    if size != "desktop":
        await ana("#panel-toggle").click()
        for page in ("scores", "moves", "chat"):
            await ana(f"#panel [data-turns-to={page}]").click()
            await shoot(ana, f"{size}-{page}")
    for player in others:
        await player.page.close()

    ana = await visitors.game_for_one(deals.PLAIN, 2, SCREENS[size], {"limit": 50})
    await visitors.play_until(ana, "result")
    await shoot(ana, f"{size}-two-showdown")
    await visitors.play_until(ana, "result", 5)
    await ana("#react").click()
    await shoot(ana, f"{size}-two")
    await ana.page.keyboard.press("Escape")
    await prefer(ana, "largeCards")
    await ana.click(ana("#hand .card").nth(2))
    await shoot(ana, f"{size}-large")
    await visitors.play_until(ana, "over")
    await shoot(ana, f"{size}-over")


async def photograph_large_table(visitors: Any, size: str) -> None:
    table = {"preset": "conga", "limit": 50, "seconds": 120}
    ana = await visitors.game_for_one(deals.PLAIN, 8, SCREENS[size], table)
    await visitors.play_until(ana, "result", 11)
    await shoot(ana, f"{size}-eight")
    await ana("#open-rules").click()
    await shoot(ana, f"{size}-eight-rules")
    await ana.page.keyboard.press("Escape")
    for _ in range(3):
        await visitors.play_until(ana, "result")
    await shoot(ana, f"{size}-eight-showdown")
    await visitors.play_until(ana, "over")
    await shoot(ana, f"{size}-eight-over")
    await ana.page.goto(f"/tables/{ana.code}/replay/?open&turn=9")
    await ana(".seat__cards--open").first.wait_for()
    await shoot(ana, f"{size}-eight-replay")
    if size != "desktop":
        await ana("#panel-toggle").click()
        await shoot(ana, f"{size}-eight-sheet")


async def photograph_pages(visitors: Any, size: str) -> None:
    site, screen = visitors.site, SCREENS[size]
    ana, ivo = await visitors.new("Ana", screen), await visitors.new("Ivo", screen)
    others = ("Ivo", "Željka", "Íñigo")
    site.backstage(
        "finish_games", [pair for each in others for pair in (["Ana", each], [each, "Ana"])] * 2
    )
    code = site.backstage("blundered_game", ["Ana", "Ivo"])
    await ana.page.goto(f"/tables/{code}/replay/?review&open&turn=2")
    await ana(".finding").first.wait_for()
    await shoot(ana, f"{size}-review")
    await ana(".finding").first.click()
    await ana.page.wait_for_url("**seat=0*")
    await shoot(ana, f"{size}-replay")

    await ana.page.goto("/tables/new/")
    await shoot(ana, f"{size}-new", whole=True)
    await ana('[name=seats][value="8"]').check()
    await ana.button("Open the table").click()
    await ana.button("Add a computer").click()
    await ana(".chair__remove").wait_for()
    await shoot(ana, f"{size}-waiting")
    await ana("#waiting-invite").click()
    await ana("#make-link").click()
    await ana("#invite [value=Ivo]").click()
    await ana.button("Withdraw the invitation").wait_for()
    await shoot(ana, f"{size}-invite")
    await ivo.page.goto("/")
    await ivo(".popup").wait_for()
    await shoot(ivo, f"{size}-member")
    await ivo.button("Decline").click()
    await ivo(".open-table [data-player]").click()
    await ivo.button("Add friend").click()
    await ivo.button("Withdraw the request").wait_for()
    await shoot(ivo, f"{size}-card")

    visitor = await visitors.new(None, screen, is_new_player=True, color_scheme="dark")
    pages = {
        ivo: ("players/Ana", "friends", "leaderboard", "accounts/profile"),
        visitor: ("", "accounts/signup", "rules", "fair-play"),
    }
    for player, paths in pages.items():
        for path in paths:
            await player.page.goto(f"/{path}/" if path else "/")
            await shoot(player, f"{size}-{path.rpartition('/')[2] or 'lobby'}", whole=True)
    await visitor.page.goto("/rules/?preset=conga&decks=2")
    await shoot(visitor, f"{size}-rules-conga", whole=True)
    await visitor.page.goto("/")
    await visitor.button("Play against the computer").click()
    await visitor("#hint").click()
    await shoot(visitor, f"{size}-practice")


async def photograph_family(visitors: Any, size: str) -> None:
    screen = SCREENS[size]
    host, link = await family.open_a_table(visitors, "Mari Carmen", "100", screen)
    await shoot(host, f"{size}-family-alone")
    visitor = await visitors.new(None, screen)
    await visitor.page.goto("/")
    await visitor.button("Play with my people").click()
    await shoot(visitor, f"{size}-family-dialog")
    await visitor.page.goto(link)
    await shoot(visitor, f"{size}-family-join")
    others = [await family.sit_down(visitors, link, name, screen) for name in family.NAMES[1:4]]
    await host("#start").wait_for()
    await shoot(host, f"{size}-family-waiting")
    await host("#start").click()
    await host.sees_phase("draw")
    while host.view["turn"] != 1:
        await family.take_a_turn([host, *others])
    await others[0].page.goto("/")
    await host("#absence").wait_for(timeout=30_000)
    await shoot(host, f"{size}-family-away")
    await visitor.page.goto(link)
    await shoot(visitor, f"{size}-family-claim")
    await visitor.button("~María José").click()
    await host(".popup").wait_for()
    await shoot(host, f"{size}-family-claimed")
    await host.button("Decline").click()
    await host("#more-remedies").click()
    await shoot(host, f"{size}-family-remedies")
    await host("#remedy-pause").click()
    await host("#resume").click()
    await host.button("Do not wait").wait_for(timeout=30_000)
    await shoot(host, f"{size}-family-paused")
    await shoot(others[0], f"{size}-family-front")
    await others[0].page.goto(link)
    await host.sees(lambda view: not view["paused"])
    await visitors.play_until(host, "over")
    await host("#keep-group").wait_for()
    await shoot(host, f"{size}-family-over")
    await host("#keep-group").click()
    await host("#ending-club a").click()
    await host("#club-name").wait_for()
    await shoot(host, f"{size}-club", whole=True)
    await visitor.page.goto(await host("#link").input_value())
    await shoot(visitor, f"{size}-club-join", whole=True)
    for name, path in (
        ("settings", host.page.url.replace("?new", "settings/")),
        ("list", "/clubs/"),
    ):
        await host.page.goto(path)
        await shoot(host, f"{size}-club-{name}", whole=True)
    await host.page.goto("/notices/")
    await shoot(host, f"{size}-notices", whole=True)


async def photograph_learning(visitors: Any, size: str) -> None:
    learner = await visitors.new(None, SCREENS[size], is_new_player=True, has_touch=True)
    await learner.page.goto("/learn/")
    await guided_game.go_through(learner, lambda name: shoot(learner, f"{size}-learn-{name}"))
    await learner.button("Play the Jack").click()
    await learner.sees(lambda view: view["seq"] > 0)
    visitors.site.backstage("resign", learner.page.url.split("/")[-2], 1)
    await learner.sees_phase("over")
    await shoot(learner, f"{size}-next-level")
    await learner.page.goto("/me/")
    await shoot(learner, f"{size}-guest-profile", whole=True)


SETS = (
    photograph_table,
    photograph_large_table,
    photograph_pages,
    photograph_family,
    photograph_learning,
)


async def main(sizes: list[str]) -> None:
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
            site.serve()
            for photograph in SETS:
                async with visiting(site) as visitors:
                    await photograph(visitors, size)
    if "desktop" in sizes:
        shutil.copy(FOLDER / "desktop-turn.png", ROOT / "docs/images/table.png")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or list(SCREENS)))
