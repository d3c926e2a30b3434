import asyncio
import re

import pytest

from tests import deals
from tests.push_service import PushService
from tests.servers import LIGHT, Site
from tests.services import until
from tests.socket_player import open_socket
from tests.web_client import WebClient

pytestmark = pytest.mark.real_parts


async def test_each_kind_reaches_a_phone_while_another_service_hangs(tmp_path):
    with (
        PushService(tmp_path) as service,
        Site(tmp_path, CHINCHON_MESSAGES_IN_20_SECONDS=1000, **LIGHT, **service.settings) as site,
    ):
        site.on_postgresql_and_redis()
        site.serve("--no-worker", name="web2")
        site.serve()
        ana, ivo = (
            site.enter_context(WebClient(site.url)).register(name) for name in ("Ana", "Ivo")
        )
        hanging, phone = service.new_phone(), service.new_phone()
        hanging.is_reachable.clear()
        tablet = site.enter_context(WebClient(site.url)).log_in("Ana")
        tablet.submit("/notices/subscribe/", **hanging.subscription)
        ana.submit("/notices/subscribe/", **phone.subscription)

        async def arrives(kind):
            await until(lambda: kind in [each["kind"] for each in phone.notices], kind)

        code = ivo.open_table(access="invited", seconds=0, limit=1)
        ivo.submit(f"/tables/{code}/invite/", nickname="Ana")
        await arrives("invitation")
        ana.submit(f"/tables/{code}/sit/")
        site.backstage("fix_deal", code, deals.CLOSES_AT_ONCE)
        players = [each.player_at(code) for each in (ana, ivo)]
        async with asyncio.timeout(60):
            await asyncio.gather(*(each.play_to_the_end() for each in players))
        assert (hanging.posts, hanging.notices) == (1, [])

        club = ivo.submit(f"/tables/{code}/club/").headers["Location"].partition("?")[0]
        ivo.submit(club)
        await arrives("club_table")
        code = ana.open_table(access="invited", seconds=0)
        ivo.submit(re.search(r"/join/\w+/", ana.get(f"/tables/{code}/").text)[0], leave_other="")
        await arrives("sat_down")
        async with open_socket(site.url, f"/ws/tables/{code}/", ivo.session, max_queue=None):
            async with open_socket(site.url, f"/ws/tables/{code}/", ana.session) as socket:
                while '"phase":"draw"' not in await socket.recv():
                    pass
                await socket.send('{"type": "pause"}')
                while '"paused":true' not in await socket.recv():
                    pass
            await until(lambda: site.backstage("away_at", code) == ["Ana"], "Ana to leave")
            ivo.submit(f"/tables/{code}/resume/")
            await arrives("resuming")
        assert len(phone.notices) == 4
        site.kill_all()
        assert "Traceback" not in site.logs()
