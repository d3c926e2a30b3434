"""What the embedded site does by itself stops no game. The benchmarks have larger crowds."""

import pytest

from tests.faults import disturbances
from tests.faults.disturbances import EAGER, Crowd
from tests.servers import ROOT, Site
from tests.socket_player import TRY_AGAIN

pytestmark = pytest.mark.real_parts


async def test_long_work_and_a_restart_go_unnoticed(tmp_path):
    with Site(tmp_path, PYTHONPATH=ROOT, CHINCHON_MESSAGES_IN_20_SECONDS=1000, **EAGER) as site:
        site.start_from_migrated_sqlite()
        site.backstage("tests.histories:guests_who_played", 120)
        site.backstage("tests.histories:rated_games", 600, players=60)
        async with Crowd(site, [site.serve().url], tables=10, pace=1) as crowd:
            await disturbances.forget_guests(crowd)
            await disturbances.rebuild_rankings(crowd)
            await disturbances.restart(crowd)
            noticed = await crowd.noticed()
        site.kill_all()
    assert (noticed.turns_lost, noticed.banners) == (0, 0)
    assert [each.closed_with for each in crowd.players] == [[TRY_AGAIN]] * 20
    assert "Traceback" not in site.logs()
