"""Members' bots, and the moderators' desk."""

from typing import Any

from scripts.screenshots.camera import shoot
from tests.browser.player import SCREENS
from tests.socket_player import open_socket


async def photograph_bots(visitors: Any, size: str) -> None:
    site, screen = visitors.site, SCREENS[size]
    owner, ana = await visitors.new("Krešimir", screen), await visitors.new("Ana", screen)
    await owner.page.goto("/bots/")
    await owner("[name=name]").fill("Don_Quijote_3000")
    await owner.button("Make a bot").click()
    token = await owner("#token").input_value()
    await shoot(owner, f"{size}-bot-token")
    site.backstage("tests.browser.scenes:bot_at_its_table", "Don_Quijote_3000", "Ana")
    await owner.page.goto("/bots/")
    await shoot(owner, f"{size}-bots")
    for name, path in {
        "profile": "players/Don_Quijote_3000/",
        "board": "leaderboard/?board=bots",
    }.items():
        await ana.page.goto(f"/{path}")
        await shoot(ana, f"{size}-bot-{name}", whole=True)
    await ana.page.goto("/")
    code = await ana(".open-table").get_attribute("data-table")
    await shoot(ana, f"{size}-bot-lobby", whole=True)
    await ana(".open-table .button").click()
    await ana(".chair").first.wait_for()
    await shoot(ana, f"{size}-bot-waiting")
    async with open_socket(site.url, f"/ws/tables/{code}/", token=token):
        await ana.sees_phase("draw")
        await shoot(ana, f"{size}-bot-table")
        site.backstage("play_out", code)
        await ana("#outcome").wait_for()
        await shoot(ana, f"{size}-bot-ending")


async def photograph_desk(visitors: Any, size: str) -> None:
    moderator = await visitors.new("Mia", SCREENS[size])
    visitors.site.backstage("make_moderator", "Mia")
    suspect = visitors.scene("reported_cheat")
    await moderator.page.goto("/")
    await moderator(".menu summary").click()
    await shoot(moderator, f"{size}-desk-menu")
    await moderator.page.goto("/admin/")
    await shoot(moderator, f"{size}-desk", whole=True)
    await moderator.page.goto(f"/admin/accounts/user/{suspect}/change/")
    await shoot(moderator, f"{size}-desk-evidence", whole=True)
