"""Times the pages on a PostgreSQL with 10,000 players and 100,000 games, and on ten times that.

Every player is on today's board of the daily challenge, which so has up to 100,000 entries.

Run it from the project's root: `.venv/bin/python -m benchmarks.pages`
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import psycopg

from tests.servers import Site
from tests.services import PostgreSQL

REQUESTS = 25
TARGET_RATIO = 2
# Player 1 sits in every tenth game, and player 2 is last on every board.
PAGES = [
    ("player1", "/"),
    ("player1", "/players/player1/"),
    ("player1", "/players/player2/"),
    ("player1", "/leaderboard/"),
    ("player2", "/leaderboard/"),
    ("player2", "/leaderboard/?board=chinchons"),
    ("player1", "/leaderboard/?friends=1"),
    ("player1", "/daily/"),
    ("player2", "/daily/"),
    ("player2", "/daily/board.json"),
    ("player3", "/admin/"),
    *(
        ("player3", f"/admin/{model}/")
        for model in (
            "accounts/user",
            "accounts/sanction",
            "games/table",
            "games/chatline",
            "lobby/report",
            "lobby/moderatoraction",
        )
    ),
]


class FilledSite:
    def __init__(self, stack: ExitStack, server_url: str, players: int) -> None:
        self.site = stack.enter_context(Site(stack.enter_context(tempfile.TemporaryDirectory())))
        self.site.on_postgresql_and_redis(server_url)
        self.site.serve("--no-worker")
        script = Path(__file__).with_suffix(".sql").read_text().replace(":players", str(players))
        # This makes the day's challenge, for the script to fill.
        self.site.backstage("fix_todays_deals", 0)
        with psycopg.connect(self.site.env["DATABASE_URL"], autocommit=True) as database:
            database.execute(script)
            database.execute("VACUUM ANALYZE")
        self.site.backstage("make_moderator", "player3")
        self.sessions = {name: self.site.backstage("session_for", name) for name, _ in PAGES}
        self.browser = stack.enter_context(httpx.Client(base_url=self.site.url, trust_env=False))

    def seconds_for(self, name: str, path: str) -> float:
        began = time.perf_counter()
        page = self.browser.get(path, headers={"Cookie": f"sessionid={self.sessions[name]}"})
        page.raise_for_status()
        return time.perf_counter() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000, help="of the smaller site")
    players = parser.parse_args().players
    ratios = []
    with ExitStack() as stack:
        server = stack.enter_context(PostgreSQL())
        sites = [FilledSite(stack, server.url, size) for size in (players, 10 * players)]
        for name, path in PAGES:
            # In turns, so that whatever else the machine does falls on both alike.
            times = [[site.seconds_for(name, path) for site in sites] for _ in range(REQUESTS)]
            small, large = (1000 * statistics.median(each) for each in zip(*times, strict=True))
            ratios.append(large / small)
            print(f"{path:34} as {name}: {small:6.1f} ms, {large:6.1f} ms, ratio {ratios[-1]:.2f}")
    print(f"worst ratio {max(ratios):.2f} (target: at most {TARGET_RATIO})")
    return 0 if max(ratios) <= TARGET_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
