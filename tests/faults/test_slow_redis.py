"""A Redis that hangs, or whose connections die without a word."""

import asyncio
import signal

import pytest
import redis

from tests.faults.relay import Relay
from tests.servers import LIGHT, Site, get, health_names
from tests.services import until
from tests.socket_player import SocketPlayer
from tests.web_client import WebClient

pytestmark = pytest.mark.real_parts

SETTINGS = {"CHINCHON_MESSAGES_IN_20_SECONDS": 1000, **LIGHT}


def register_and_log_in(url):
    with WebClient(url) as first, WebClient(url) as second:
        first.register("Ana")
        return second.log_in("Ana").get("/accounts/data.json").json()["profile"]["username"]


async def test_sockets_open_and_people_log_in_while_redis_is_frozen(tmp_path):
    with Site(tmp_path, **SETTINGS) as site:
        site.on_postgresql_and_redis()
        site.serve()
        busy, quiet = site.backstage("crowd", 2, limit=10_000)
        players = [SocketPlayer([site.url], busy["code"], each, 0.05) for each in busy["sessions"]]
        playing = asyncio.gather(*(player.play_to_the_end() for player in players))
        await health_names(site.url, [])
        site.redis.process.send_signal(signal.SIGSTOP)
        try:
            frozen_at = len(players[0].views)
            await until(lambda: len(players[0].views) > frozen_at + 40, "moves to go on")
            # Each of those moves has a message that Redis does not take.
            await SocketPlayer([site.url], quiet["code"], quiet["sessions"][0]).look()
            assert await asyncio.to_thread(register_and_log_in, site.url) == "Ana"
            await health_names(site.url, ["sweep", "redis"])
        finally:
            site.redis.process.send_signal(signal.SIGCONT)
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)
        await health_names(site.url, [])
        site.kill_all()
        assert "Traceback" not in site.logs()


async def test_every_part_connects_anew_after_a_silent_failover(tmp_path):
    with Site(tmp_path, **SETTINGS) as site:
        site.on_postgresql_and_redis()
        async with Relay(site.redis.port) as relay:
            site.env["REDIS_URL"] = f"redis://127.0.0.1:{relay.port}"
            site.celery("worker", "worker", "--queues=clock,celery,slow", "--pool=solo")
            site.celery("beat", "beat")
            await asyncio.to_thread(site.serve, "--no-worker")
            await health_names(site.url, [])
            with redis.Redis.from_url(site.redis.url) as server:

                def listeners():
                    return {each["id"] for each in server.client_list("pubsub")}

                earlier = await until(listeners, "the web process to listen")
                swept = site.backstage("last_sweep")
                relay.drop_silently()
                await until(lambda: listeners() - earlier, "it to listen anew")
                # Later than any sweep that was on its way at the drop.
                await until(lambda: site.backstage("last_sweep") > swept + 5, "a sweep")
                await health_names(site.url, [])

                def connections():
                    return server.info("stats")["total_connections_received"]

                before = connections()
                for _ in range(30):
                    await asyncio.to_thread(get, f"{site.url}/healthz")
                assert connections() - before < 15, "Each request connects anew."
            site.kill_all()
