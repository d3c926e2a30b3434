"""The table, small and large."""

from typing import Any

from scripts.screenshots.camera import prefer, shoot
from tests import deals
from tests.browser.player import SCREENS


async def photograph_table(visitors: Any, size: str) -> None:
    ana, *others = await visitors.game(deals.FOUR_SEATS, 4, SCREENS[size], {"limit": 50}, 4)
    await prefer(ana, "keepArranged")
    for player, line in zip(others, ("Sretno!", "¡Suerte a todos!"), strict=False):
        await player("#chat-text").fill(line)
        await player.page.keyboard.press("Enter")
    await ana.draw()
    await ana.sees_phase("discard")
    await ana(".bubble").nth(1).wait_for()
    await shoot(ana, f"{size}-turn")
    await ana("#close").click()
    await ana.sees_phase("result")
    await shoot(ana, f"{size}-showdown")
    for player in (ana, others[0], others[2]):
        await player("#ready").click()
    await others[0].sees(lambda view: view["round"] == 2)
    await others[0].draw("discard")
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
    await shoot(ana, f"{size}-last-hands")
    await ana("#to-standings").click()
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
    await ana("#to-standings").click()
    await shoot(ana, f"{size}-eight-over")
    await ana.page.goto(f"/tables/{ana.code}/replay/?open&turn=9")
    await ana(".seat__cards--open").first.wait_for()
    await shoot(ana, f"{size}-eight-replay")
    if size != "desktop":
        await ana("#panel-toggle").click()
        await shoot(ana, f"{size}-eight-sheet")
