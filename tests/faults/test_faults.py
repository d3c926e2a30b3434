"""Each part is killed under running games, stays down until a turn has run out, and returns."""

import asyncio

import pytest

from tests.faults import disturbances
from tests.faults.games_on import GamesOn
from tests.servers import ROOT, Site, get, health_names
from tests.services import PostgreSQL, until

# On one worker, so that the cluster is built once.
pytestmark = [pytest.mark.real_parts, pytest.mark.xdist_group("faults")]

SETTINGS = {
    "CHINCHON_MESSAGES_IN_20_SECONDS": 10_000,
    "CHINCHON_PROBE_SECONDS": 2,
    "PYTHONPATH": ROOT,
}
EMPTY_BANNER = 'id="outage" role="status"></p>'


class RiggedSite(Site):
    def command(self, program, *arguments):
        return super().command("python", "-m", "tests.faults.rigged", program, *arguments)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with (
        PostgreSQL(durable=True) as database,
        RiggedSite(tmp_path_factory.mktemp("cluster"), **SETTINGS) as site,
    ):
        site.on_postgresql_and_redis(database.url)
        site.parts |= {"postgresql": database, "redis": site.redis}
        site.urls = [site.serve("--no-worker", name=name).url for name in ("web", "web2")]
        site.celery("worker", "worker", "--queues=clock,celery,slow", "--pool=solo")
        site.celery("beat", "beat")
        yield site
        site.kill_all()


async def no_outage_is_left(site):
    await health_names(site.url, [])
    # Players hear what their web process last saw, which trails /healthz.
    await until(
        lambda: all(EMPTY_BANNER in get(url).text for url in site.urls), "every banner to go"
    )


async def restart(site, *names):
    parts = [site.parts[name] for name in names if site.parts[name].process.poll() is not None]
    await asyncio.gather(*(asyncio.to_thread(part.start) for part in parts))


@pytest.fixture
async def games(cluster):
    await restart(cluster, *cluster.parts)
    await no_outage_is_left(cluster)
    tracebacks = cluster.logs().count("Traceback")
    async with GamesOn(cluster, cluster.urls) as games:
        yield games
    assert cluster.logs().count("Traceback") == tracebacks, cluster.logs()


# First, so that the cluster does not run beside it.
async def test_the_embedded_server_dies(tmp_path):
    with RiggedSite(tmp_path, **SETTINGS) as site:
        site.serve()
        async with GamesOn(site, [site.url]) as games:
            await games.kill_as_a_turn_runs_out("web")
            await games.outlast_that_turn()
            await restart(site, "web")
            await games.finish_and_check()
        site.kill_all()
        assert "Traceback" not in site.logs()


async def test_a_web_process_dies_between_a_commit_and_its_broadcast(cluster, games):
    doomed = cluster.parts["web2"].process
    (trap := cluster.folder / f"trap-{doomed.pid}").touch()
    await until(lambda: doomed.poll() is not None, "the trap")
    assert trap.read_text().startswith("table.")
    await games.all_move_on(4, seconds=30)
    await restart(cluster, "web2")
    await games.finish_and_check()


async def test_all_web_processes_die(cluster, games):
    await games.kill_as_a_turn_runs_out("web", "web2")
    await games.outlast_that_turn()
    await restart(cluster, "web", "web2")
    await games.finish_and_check()


@pytest.mark.parametrize(
    ("part", "down", "sentence"),
    [
        ("worker", ["sweep"], "Clocks and computer players are paused"),
        ("beat", ["sweep"], "Clocks and computer players are paused"),
        ("redis", ["sweep", "redis"], "Moves may come late"),
        ("postgresql", ["database", "sweep"], "cannot save anything"),
    ],
    ids=["worker", "beat", "redis", "postgresql"],
)
async def test_a_part_dies(cluster, games, part, down, sentence):
    await games.kill_as_a_turn_runs_out(part)
    # Some games end meanwhile, and wait to be ranked.
    games.hurry(games.players[:4])
    if part != "postgresql":
        await games.all_move_on(4, seconds=30)
    await health_names(cluster.url, down)
    await until(lambda: sentence in get(cluster.url).text, "the front page to say so")
    told = games.players[-1].others
    await until(lambda: any(frame.get("down") == down for frame in told), "a socket to be told")
    login = await asyncio.to_thread(get, f"{cluster.url}/accounts/login/")
    assert login.status_code == (503 if part == "postgresql" else 200)
    await games.outlast_that_turn()
    await restart(cluster, part)
    await games.finish_and_check()
    await no_outage_is_left(cluster)


async def test_a_queue_that_no_worker_serves_is_named(cluster):
    await restart(cluster, *cluster.parts)
    cluster.parts["worker"].kill()
    cluster.celery("clock", "worker", "--queues=clock,slow", "--pool=solo")
    try:
        await health_names(cluster.url, ["computers"])
        await until(lambda: "Computer players wait" in get(cluster.url).text, "the banner")
    finally:
        cluster.parts.pop("clock").kill()
    await restart(cluster, "worker")
    await no_outage_is_left(cluster)


async def test_a_rolling_restart_goes_unnoticed(cluster, games):
    for name in ("web", "web2"):
        await asyncio.to_thread(cluster.parts[name].stop)
        assert cluster.parts[name].process.returncode == 0
        await restart(cluster, name)
    await games.finish_and_check()
    assert [each for player in games.players for each in player.others if "message" in each] == []
    running = [
        view for player in games.players for view in player.views if view["turn"] is not None
    ]
    assert all(seat["online"] for view in running for seat in view["seats"])


async def test_a_web_process_that_stands_still_loses_no_turn_and_no_socket(cluster, games):
    await games.let_a_turn_run_out()
    await disturbances.stall(cluster.parts["web2"])
    await games.finish_and_check()
    assert [code for player in games.players for code in player.closed_with] == []
    assert [each for player in games.players for each in player.others if "message" in each] == []
