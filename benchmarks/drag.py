"""Measures the frame rate of a drag on a phone's screen, with the CPU slowed four times.

Run it from the project's root: `.venv/bin/python -m benchmarks.drag`
"""

import asyncio
import math
import sys
import tempfile
from itertools import pairwise
from typing import Any

from tests import deals
from tests.browser.fixtures import visiting
from tests.browser.player import PHONE
from tests.servers import Site

SLOWDOWN = 4
MOVES = 360
TARGET_RATIO = 0.9
RECORD_FRAMES = """() => {
  const frames = (window.frameTimes = []);
  const note = (time) => {
    frames.push(time);
    if (window.frameTimes === frames) requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}"""


async def frames_a_second(player: Any, slowdown: int) -> float:
    """While a finger carries a card to and fro through the hand, so that the others make way."""
    session = await player.page.context.new_cdp_session(player.page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    start = await player.point(player("#hand .card").nth(3))
    await player.touch("touchStart", start)
    await player.page.evaluate(RECORD_FRAMES)
    touches = []
    # A finger does not wait for the page, so neither do these.
    for move in range(MOVES):
        point = {"x": start["x"] + 130 * math.sin(move / 20), "y": start["y"] - 20}
        touches.append(asyncio.create_task(player.touch("touchMove", point)))
        await asyncio.sleep(1 / 60)
    await asyncio.gather(*touches)
    times: list[float] = await player.page.evaluate("frameTimes")
    assert await player(".card--held").count() == 1
    await player.touch("touchEnd")
    rate = 1000 * (len(times) - 1) / (times[-1] - times[0])
    longest = max(after - before for before, after in pairwise(times))
    print(f"CPU slowed {slowdown}×: {rate:.1f} frames a second, the longest {longest:.0f} ms")
    return rate


async def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.serve()
        async with visiting(site) as visitors:
            ana, _ = await visitors.game(deals.PLAIN, screen=PHONE, reduced_motion="no-preference")
            full, slowed = await frames_a_second(ana, 1), await frames_a_second(ana, SLOWDOWN)
            weights = "performance.getEntries().map((entry) => entry.transferSize ?? 0)"
            print(f"first load: {sum(await ana.page.evaluate(weights)) / 1000:.0f} KB")
    print(f"ratio {slowed / full:.2f} (target: {TARGET_RATIO})")
    return 0 if slowed / full >= TARGET_RATIO else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
