"""Two web processes behind nginx, each under a cap on memory: HTTPS, the limits and the metrics."""

import asyncio
import json
import resource
import socket
import subprocess
import time
from contextlib import AsyncExitStack, contextmanager, suppress
from itertools import cycle
from urllib.parse import urlsplit

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests import cast, deals
from tests.hosting.nginx import Nginx
from tests.servers import LIGHT, Site
from tests.services import until
from tests.socket_player import SocketPlayer, open_socket
from tests.web_client import WebClient, play_a_game

# On one worker, so that the site is built once.
pytestmark = [pytest.mark.real_parts, pytest.mark.xdist_group("public")]

MIB = 2**20
MEMORY_CAP, MOST_GROWTH, SECONDS = 600 * MIB, 30 * MIB, 60
TOKEN = "only-for-prometheus"
# As nginx would say, for a test that has to choose the process itself.
PROXIED = {"X-Forwarded-Proto": "https"}
PING = b"\x89\x0c"
LIMITS = {"CHINCHON_GUESTS_AN_HOUR": 2, "CHINCHON_PING_SECONDS": 3}
JSON = {"Accept": "application/json"}


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    nginx = Nginx(folder := tmp_path_factory.mktemp("public"))
    with Site(folder, SITE_URL=nginx.url, METRICS_TOKEN=TOKEN, **LIMITS, **LIGHT) as site:
        site.on_postgresql_and_redis()
        servers = [site.serve(), site.serve("--no-worker", name="web2")]
        site.urls = [server.url for server in servers]
        site.processes = [psutil.Process(server.process.pid) for server in servers]
        for process in site.processes:
            process.rlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        site.nginx = site.enter_context(nginx.in_front_of(*servers))
        yield site
        site.kill_all()


@pytest.fixture(autouse=True)
def _capped(public):
    before = [process.memory_info().rss for process in public.processes]
    yield
    for process, memory in zip(public.processes, before, strict=True):
        assert process.memory_info().rss - memory < MOST_GROWTH
    assert "Traceback" not in public.logs()


def visitor(public, source=None, name=None):
    cookies = {"sessionid": public.backstage("session_for", name)} if name else {}
    return WebClient(public.nginx.url, source, public.nginx.tls, cookies=cookies)


async def next_frame(opened, *kinds):
    async with asyncio.timeout(SECONDS):
        while (frame := json.loads(await opened.recv()))["type"] not in kinds:
            pass
    return frame


async def test_a_game_is_played_through_nginx_and_leaves_no_secret_in_a_log(public):
    await play_a_game(public.nginx.url, public.nginx.tls)
    with visitor(public) as client:
        client.get("/accounts/password/reset/key/1-a-secret-link/")
    logs = public.logs()
    assert "/ws/tables/" in logs
    assert "ends, won by seat" in logs
    assert not [each for each in (cast.PASSWORD, "a-secret-link") if each in logs]
    assert "***" not in public.web.log.read_text()


def test_https_is_insisted_on(public):
    with visitor(public) as client:
        page = client.submit("/practice/")
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert [cookie.secure for cookie in client.cookies.jar] == [True, True]
    with WebClient(f"http://127.0.0.1:{public.nginx.plain_port}") as plain:
        assert plain.get("/rules/").headers["Location"].startswith("https://")
    with WebClient(public.url, source="127.0.0.2") as pretender:
        assert pretender.get("/", headers=PROXIED).status_code == 301
    assert "no issues" in public.call("chinchon", "check", "--deploy").stdout


def test_a_rate_limit_goes_by_the_real_address_whatever_a_header_says(public):
    def gets_a_game(source, claimed):
        with visitor(public, source) as client:
            forged = {"X-Forwarded-For": claimed, "X-Real-IP": claimed}
            return client.submit("/practice/", forged | JSON).status_code == 302

    assert [gets_a_game("127.0.0.2", f"127.0.1.{n}") for n in range(3)] == [True, True, False]
    assert gets_a_game("127.0.0.3", "127.0.0.2")


async def test_a_users_sockets_are_counted_across_processes(public):
    session, urls = public.backstage("session_for", "Tabs"), cycle(public.urls)
    async with AsyncExitStack() as stack:
        answers = []
        for _ in range(11):
            tab = await stack.enter_async_context(open_socket(next(urls), "/ws/inbox/", session))
            answers.append((await next_frame(tab, "nudge", "error")).get("code"))
    assert answers == [None] * 10 + ["too_many_sockets"]


async def test_chat_lines_are_counted_across_processes(public):
    (game,) = public.backstage("crowd", 1)
    path, session = f"/ws/tables/{game['code']}/", game["sessions"][0]
    async with (
        open_socket(public.urls[0], path, session) as one,
        open_socket(public.urls[1], path, session) as other,
    ):
        await one.send(json.dumps({"type": "chat", "text": "x" * 201}))
        assert (await next_frame(one, "error"))["code"] == "chat_too_long"
        for number, tab in enumerate([one, other] * 3):
            await tab.send(json.dumps({"type": "chat", "text": str(number)}))
            while (frame := await next_frame(tab, "chat", "error")).get("text", str(number)) != str(
                number
            ):
                pass
            assert frame.get("code") == ("chat_too_fast" if number == 5 else None)


def test_requests_invitations_and_seats_are_counted_across_processes(public):
    names = [f"Friend{number}" for number in range(21)]
    for name in names:
        public.backstage("session_for", name)
    with visitor(public, name="Eager") as client:
        code = client.open_table(access="friends", seats=4)
        assert client.submit("/tables/new/").status_code == 409
        asked = [client.submit(f"/players/{name}/befriend/", JSON) for name in names]
        invited = [client.submit(f"/tables/{code}/invite/", JSON, nickname=name) for name in names]
    for answers, code in ((asked, "too_many_requests"), (invited, "too_many_invitations")):
        assert [each.json().get("code") for each in answers] == [None] * 20 + [code]


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 9999999999\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n"
        + (b"10000\r\n" + b"x" * 0x10000 + b"\r\n") * 16
        + b"1\r\nx\r\n",
    ],
    ids=["announced", "chunked"],
)
def test_a_body_above_the_limit_is_refused_before_its_end(public, rest):
    with socket.create_connection(("127.0.0.1", urlsplit(public.url).port), SECONDS) as client:
        client.sendall(b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert client.recv(100).startswith(b"HTTP/1.1 413")


async def test_a_frame_above_the_limit_ends_the_socket(public):
    async with asyncio.timeout(SECONDS), open_socket(public.url, "/ws/lobby/") as lobby:
        await lobby.send("x" * 8192)
        assert (await next_frame(lobby, "error"))["code"] == "bad_frame"
        await lobby.send("x" * 8193)
        await lobby.wait_closed()


async def test_that_limit_is_not_on_what_the_server_sends(public):
    public.backstage("crowd", 12, waiting=True, seat_count=3)
    async with open_socket(public.url, "/ws/lobby/") as lobby:
        assert len("".join((await next_frame(lobby, "listing"))["parts"])) > 8192
        await lobby.send(["x" * 5000, "x" * 5000])
        await asyncio.wait_for(lobby.wait_closed(), SECONDS)


def test_a_record_above_the_limit_is_refused_unread(public):
    cap = ["sh", "-c", f'ulimit -d {MEMORY_CAP // 1024}; exec "$@"', "-"]
    command = cap + public.command("chinchon", "verify", "/dev/zero")
    run = subprocess.run(command, capture_output=True, text=True, timeout=SECONDS, check=False)
    assert (run.returncode, "larger than" in run.stderr) == (1, True)


@contextmanager
def bare_socket(url, path):
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.settimeout(SECONDS)
        client.connect(("127.0.0.1", urlsplit(url).port))
        client.sendall(
            f"GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert client.recv(4096).startswith(b"HTTP/1.1 101")
        yield client


def test_a_client_that_answers_no_ping_is_dropped(public):
    heard, giving_up = b"", time.monotonic() + SECONDS
    with bare_socket(public.url, "/ws/lobby/") as client, suppress(ConnectionResetError):
        while more := client.recv(4096):
            heard += more
            assert time.monotonic() < giving_up
    assert PING in heard


def send_without_reading(url, code, frame):
    """The bytes that the server took before it hung up. It gives up at 200 MiB."""
    with bare_socket(url, f"/ws/tables/{code}/") as client:
        for sent in range(0, 200 * MIB, 100 * len(frame)):
            try:
                client.sendall(frame * 100)
            except ConnectionError:
                return sent
    return None


# Each is masked with zeros, and asks for an answer that is never read.
@pytest.mark.parametrize(
    "frame", [b"\x89\xfd\0\0\0\0" + b"x" * 125, b"\x81\x81\0\0\0\0x"], ids=["pings", "messages"]
)
async def test_a_client_that_stops_reading_is_dropped_and_its_table_plays_on(public, frame):
    (game,) = public.backstage("crowd", 1, limit=1, secret=f"{deals.PLAIN:064x}")
    players = [SocketPlayer([public.url], game["code"], each) for each in game["sessions"]]
    async with asyncio.timeout(SECONDS):
        taken, *views = await asyncio.gather(
            asyncio.to_thread(send_without_reading, public.url, game["code"], frame),
            *(player.play_to_the_end() for player in players),
        )
    assert taken is not None
    assert not any(
        move["missed"] for player in players for view in player.views for move in view["moves"]
    )
    assert [view["phase"] for view in views] == ["over", "over"]


async def test_the_metrics_are_for_the_tokens_bearer_alone(public):
    bearer = {"Authorization": f"Bearer {TOKEN}"}
    (game,) = public.backstage("crowd", 1)
    with visitor(public) as outside, WebClient(public.url) as inside:
        assert outside.get("/metrics", headers=bearer).status_code == 404
        assert inside.get("/metrics", headers={"Authorization": "Bearer x"}).status_code == 404

        def read():
            families = text_string_to_metric_families(inside.get("/metrics", headers=bearer).text)
            return {each.name: each.value for family in families for each in family.samples}

        await until(lambda: read()["chinchon_sockets"] == 0, "earlier sockets to close")
        before = read()
        players = [SocketPlayer([public.url], game["code"], each, 0.2) for each in game["sessions"]]
        playing = asyncio.gather(*(player.play_to_the_end() for player in players))
        moves = "chinchon_move_seconds_count"
        await until(lambda: read()["chinchon_sockets"] == 2, "two sockets")
        await until(lambda: read()[moves] > before[moves], "a move")
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
        assert read()["chinchon_sweep_age_seconds"] < 30
    assert before["chinchon_games"] >= 1
    assert (0 < before["chinchon_load"] < 1, before["chinchon_games_waiting_for_room"]) == (True, 0)
