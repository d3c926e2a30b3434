"""A lone player's way: her rules, the computer, a stranger, and her progress."""

from typing import Any

from scripts.screenshots.camera import shoot
from tests.browser.player import SCREENS


async def photograph_alone(visitors: Any, size: str) -> None:
    screen = SCREENS[size]
    sofia = await visitors.new(None, screen, is_new_player=True, locale="es-AR")
    ivo = await visitors.new(None, screen, locale="hr-HR")
    for path in ("", "my-rules/", "daily/", "tables/new/", "challenges/new/"):
        await sofia.page.goto(f"/{path}")
        await shoot(sofia, f"{size}-alone-{path.partition('/')[0] or 'front'}", whole=bool(path))
    await sofia.page.goto("/")
    await sofia.button("Jugar contra un bot").click()
    await sofia("#hand .card").first.wait_for()

    await ivo.page.goto("/")
    await shoot(ivo, f"{size}-alone-front-hr")
    await ivo.button("Igraj s bilo kim").click()
    await ivo("#own-name").fill("Ivo")
    await shoot(ivo, f"{size}-alone-name")
    await ivo("#own-name").press("Enter")
    await sofia(".seeker").wait_for()
    await shoot(sofia, f"{size}-alone-seeker")

    await sofia(".seeker summary").click()
    await shoot(sofia, f"{size}-alone-seeker-opened")

    lola = await visitors.new("Lola", screen, locale="es-ES")
    await lola.page.goto("/")
    await shoot(lola, f"{size}-alone-member", whole=True)
    await lola.button("Jugar con cualquiera").click()
    await lola(".nearest").wait_for()
    await shoot(lola, f"{size}-alone-nearest")
    visitor = await visitors.new(None, screen, locale="es-AR")
    await visitor.page.goto("/")
    await visitor.button("Aceptar").first.click()
    await visitor("[name=name]").wait_for()
    await shoot(visitor, f"{size}-alone-sit")

    await sofia.page.reload()
    await sofia(".seeker [name=make_way]").click()
    await sofia("#react").wait_for()
    await shoot(sofia, f"{size}-alone-stranger")
    if await sofia("#chat-tab").is_hidden():
        await sofia("#react").click()
    await shoot(sofia, f"{size}-alone-phrases")

    visitors.scene("waiting_tables", 8)
    await visitor.page.goto("/")
    await shoot(visitor, f"{size}-alone-many", whole=True)
    visitors.scene("empty_the_lobby")

    ana = await visitors.new("Ana", screen)
    code = visitors.site.backstage("games_against_computers", "Ana", 6)
    await ana.open_table(code)
    await ana("#progress a").wait_for()
    await shoot(ana, f"{size}-alone-ending")
    for path in ("me", "notices"):
        await ana.page.goto(f"/{path}/")
        await shoot(ana, f"{size}-alone-{path}", whole=True)
