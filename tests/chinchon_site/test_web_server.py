"""The limits that Daphne itself enforces, and the health check, on a real server."""

import asyncio
import socket
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.asyncio.client import connect

from tests.services import wait_until

CHUNK = b"10000\r\n" + b"x" * 0x10000 + b"\r\n"


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 9999999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + CHUNK * 16 + b"1\r\nx\r\n",
    ],
    ids=["announced", "chunked"],
)
def test_a_body_above_the_limit_is_refused_before_its_end(site, rest):
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=15) as client:
        client.sendall(b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert client.recv(100).startswith(b"HTTP/1.1 413")


async def test_a_frame_above_the_limit_ends_the_socket(site):
    async with connect(f"{site.url.replace('http', 'ws')}/ws/lobby/", proxy=None) as lobby:
        await lobby.send("x" * 9000)
        await asyncio.wait_for(lobby.wait_closed(), 15)


def test_the_health_check_passes_once_the_sweep_runs(site, client, db):
    assert client.get("/healthz").json() == {"ok": False, "down": ["sweep"]}
    wait_until(lambda: httpx.get(f"{site.url}/healthz", trust_env=False).json()["ok"], "the sweep")
