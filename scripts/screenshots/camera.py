"""Taking one picture."""

from typing import Any

from tests.servers import ROOT

FOLDER = ROOT / "screenshots"


async def shoot(player: Any, name: str, whole: bool = False) -> None:
    await player.page.screenshot(
        path=FOLDER / f"{name}.png", full_page=whole, animations="disabled"
    )


async def prefer(player: Any, name: str) -> None:
    await player(f"[data-preference={name}]").evaluate("box => box.click()")
