"""A family, from its link to its club."""

from typing import Any

from scripts.screenshots.camera import shoot
from tests.browser import family
from tests.browser.player import SCREENS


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
    late = await visitors.new(None, screen)
    late.expected_faults = "status of 400"
    await late.page.goto(link)
    await late("#id_name").fill("Tío beto")
    await late.button("Sit down").click()
    await shoot(late, f"{size}-family-late-name", whole=True)
    await late("#id_name").fill("Pepe")
    await late("#id_name").press("Enter")
    await late("#watch").wait_for()
    await shoot(late, f"{size}-family-late-waiting")
    await shoot(host, f"{size}-family-late-announced")
    await late("#watch").click()
    await late("#way-back").wait_for()
    await shoot(late, f"{size}-family-late-watching")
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
    await host("#to-standings").click()
    await host("#keep-group").wait_for()
    await shoot(host, f"{size}-family-over")
    await shoot(late, f"{size}-family-late-ended")
    await late("#way-back").click()
    await late("#cancel").wait_for()
    await shoot(late, f"{size}-family-late-next")
    await late("#rename").click()
    await shoot(late, f"{size}-family-rename")
    await others[1].page.goto("/me/")
    await shoot(others[1], f"{size}-family-profile", whole=True)
    await host("#keep-group").click()
    await host("#ending-club a").press("Enter")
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
