"""Plays real games through real sockets on loopback, on a throw-away PostgreSQL and Redis.

Run it from the project's root: `.venv/bin/python -m benchmarks.load [scenario…]`
"""

import argparse
import asyncio
import gc
import resource
import sys
import tempfile

from benchmarks.load import scenarios
from benchmarks.load.scenarios import Target
from benchmarks.load.tournament import tournament
from tests.servers import Site
from tests.services import PostgreSQL

SCENARIOS = ("cost", "split", "reconnect", "rounds", "capacity", "growth", "lateness", "tournament")
LONGEST_SCENARIO_SECONDS = 20 * 60


def measure(name: str) -> list[Target]:
    print(f"\n{name}")
    with (
        PostgreSQL(durable=True) as database,
        tempfile.TemporaryDirectory() as folder,
        Site(folder, CHINCHON_MESSAGES_IN_20_SECONDS=10_000) as site,
    ):
        site.on_postgresql_and_redis(database.url)
        site.call("chinchon", "migrate")
        site.workers()
        scenario = (tournament if name == "tournament" else getattr(scenarios, name))(site)
        targets: list[Target] = asyncio.run(asyncio.wait_for(scenario, LONGEST_SCENARIO_SECONDS))
        assert "Traceback" not in site.logs(), site.logs()
        site.kill_all()
    return targets


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="|".join(SCENARIOS))
    chosen = parser.parse_args().scenarios or SCENARIOS
    if unknown := set(chosen).difference(SCENARIOS):
        parser.error(f"there is no scenario {unknown.pop()}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # The generator's own pauses would count against the servers.
    gc.disable()
    targets = [target for name in chosen for target in measure(name)]
    print()
    for each in targets:
        bound = f"{'at least' if each.at_least else 'at most'} {each.bound}"
        print(f"{each.name}: {each.value:.2f} ({bound}: {'met' if each.is_met else 'MISSED'})")
    return 0 if all(each.is_met for each in targets) else 1


if __name__ == "__main__":
    sys.exit(main())
