"""Plays real games through real sockets on loopback, on a throw-away site.

Run it from the project's root: `.venv/bin/python -m benchmarks.load [scenario…]`
"""

import argparse
import asyncio
import gc
import resource
import sys
import tempfile
from contextlib import ExitStack

from benchmarks.load import arrivals, disturbed, quiet, scenarios, tournament
from benchmarks.load.scenarios import Target
from tests.faults.disturbances import EAGER
from tests.servers import ROOT, Site
from tests.services import PostgreSQL

ON_POSTGRESQL = (
    scenarios.cost,
    scenarios.split,
    scenarios.rounds,
    scenarios.capacity,
    scenarios.growth,
    scenarios.lateness,
    scenarios.experts,
    arrivals.opening,
    arrivals.reconnect,
    disturbed.stall,
    disturbed.overload,
    tournament.tournament,
    quiet.idle_public,
)
EMBEDDED = (
    disturbed.restart,
    disturbed.clean_up,
    disturbed.rebuild,
    quiet.club,
    quiet.front_page,
    quiet.idle,
)
SCENARIOS = {each.__name__: each for each in ON_POSTGRESQL + EMBEDDED}
LONGEST_SCENARIO_SECONDS = 20 * 60


def measure(name: str) -> list[Target]:
    print(f"\n{name}", flush=True)
    settings = {"CHINCHON_MESSAGES_IN_20_SECONDS": 10_000, "PYTHONPATH": ROOT}
    # The site's own default, where the tests have another.
    settings["CHINCHON_FULL_AT_MS"] = ""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database = SCENARIOS[name] in ON_POSTGRESQL and stack.enter_context(
            PostgreSQL(durable=True)
        )
        site = stack.enter_context(Site(folder, **settings, **EAGER if name == "clean_up" else {}))
        if database:
            site.on_postgresql_and_redis(database.url)
        site.call("chinchon", "migrate")
        if database:
            site.workers()
        targets = asyncio.run(asyncio.wait_for(SCENARIOS[name](site), LONGEST_SCENARIO_SECONDS))
        assert "Traceback" not in site.logs(), site.logs()
        site.kill_all()
    gc.collect()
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
    all_met = True
    for name in chosen:
        for each in measure(name):
            bound = f"{'at least' if each.at_least else 'at most'} {each.bound}"
            verdict = "met" if each.is_met else "MISSED"
            print(f"  {each.name}: {each.value:.2f} ({bound}: {verdict})", flush=True)
            all_met &= each.is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
