"""The pages between games."""

from typing import Any

from scripts.screenshots.camera import shoot
from tests.browser.player import SCREENS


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
    await ana(".finding summary").first.click()
    await ana(".finding [data-turn]").first.click()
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
