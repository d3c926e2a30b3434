"""The guided game, and where it leads."""

from typing import Any

from scripts.screenshots.camera import shoot
from tests.browser import guided_game
from tests.browser.player import SCREENS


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
