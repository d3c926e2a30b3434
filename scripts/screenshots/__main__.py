"""Photographs the site on a throw-away server: `python -m scripts.screenshots [size…]`.

The pictures go to `screenshots/`, and the README's to `docs/images/table.png`.
"""

import argparse
import asyncio
import shutil
import tempfile
from pathlib import Path

from scripts.screenshots import alone, bots, families, learning, pages, tables, tournaments
from scripts.screenshots.camera import FOLDER
from tests.browser.fixtures import visiting
from tests.browser.player import SCREENS
from tests.servers import ROOT, Site

SETS = {
    "table": tables.photograph_table,
    "large": tables.photograph_large_table,
    "pages": pages.photograph_pages,
    "alone": alone.photograph_alone,
    "families": families.photograph_family,
    "learning": learning.photograph_learning,
    "tournaments": tournaments.photograph_tournaments,
    "bots": bots.photograph_bots,
    "desk": bots.photograph_desk,
}


async def main(sizes: list[str], sets: list[str]) -> None:
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
            site.serve()
            for name in sets:
                async with visiting(site) as visitors:
                    await SETS[name](visitors, size)
    if "desktop" in sizes and "table" in sets:
        shutil.copy(FOLDER / "desktop-turn.png", ROOT / "docs/images/table.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", metavar="|".join(SCREENS))
    parser.add_argument("--only", choices=SETS, action="append")
    asked = parser.parse_args()
    asyncio.run(main(asked.sizes or list(SCREENS), asked.only or list(SETS)))
