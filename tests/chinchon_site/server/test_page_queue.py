import asyncio
import re
from itertools import count

import pytest
from channels.testing import HttpCommunicator

from broadcast.nudges import SAME_FOR_ALL
from chinchon_site.server import page_queue
from tests import cast
from tests.services import until
from tests.sockets.fixtures import call


def scope(request):
    method, path = request.split()
    return {"method": method, "path": path, "query_string": b"", "headers": []}


class Pages:
    """Each waits until it is let go, and then fails."""

    def __init__(self):
        self.begun, self.turned_away, self.let_go = [], [], asyncio.Event()

    async def __call__(self, scope, receive, send):
        (self.turned_away if scope.get("is_turned_away") else self.begun).append(scope["path"])
        await self.let_go.wait()
        raise LookupError

    def ask_for(self, *requests):
        queue = page_queue.PageQueue(self)
        asking = (queue(scope(each), None, None) for each in requests)
        return asyncio.gather(*asking, return_exceptions=True)


@pytest.fixture
def get(sockets, monkeypatch, ana):
    """From an overloaded process."""
    monkeypatch.setattr(page_queue, "OVERLOADED", 0)

    async def getting(path, user=ana):
        cookie = f"sessionid={await call(cast.session_key, user)}" if user else ""
        headers = [(b"host", b"localhost"), (b"cookie", cookie.encode())]
        request = HttpCommunicator(sockets.application, "GET", path, headers=headers)
        answer = await request.get_response(30)
        await request.wait()
        return answer

    return getting


async def test_pages_wait_for_a_thread_and_forms_and_the_health_check_do_not_wait_for_them():
    pages = Pages()
    answers = pages.ask_for("GET /1", "GET /2", "GET /3", "POST /form", "GET /healthz")
    await until(lambda: "/healthz" in pages.begun, "the health check")
    assert pages.begun == ["/1", "/2", "/form", "/healthz"]
    pages.let_go.set()
    await answers
    assert (pages.begun[-1], pages.turned_away) == ("/3", [])


async def test_after_a_long_wait_a_page_gives_way_but_not_a_tables(monkeypatch):
    monkeypatch.setattr(page_queue, "LONGEST_WAIT_SECONDS", 0.01)
    pages = Pages()
    answers = pages.ask_for("GET /1", "GET /2", "GET /tables/abc/", "GET /3")
    await until(lambda: pages.turned_away, "a page to give way")
    pages.let_go.set()
    await answers
    assert (pages.begun[-1], pages.turned_away) == ("/tables/abc/", ["/3"])


@pytest.mark.parametrize(
    ("path", "status"),
    [("/", 503), ("/accounts/login/", 302), ("/tournaments/none/stages/1/1/", 404)],
)
async def test_an_overloaded_process_serves_only_what_play_needs(get, path, status):
    answer = await get(path)
    assert (answer["status"], b"The site is full" in answer["body"]) == (status, status == 503)


async def test_the_page_of_a_full_site_leads_a_player_back_to_their_game(get, ana, ivo):
    table = await call(cast.playing, [ana, ivo])
    assert b"Back to the table" not in (await get("/", None))["body"]
    [way] = re.findall(r'href="(.*?)">Back to the table', (await get("/"))["body"].decode())
    assert dict((await get(way))["headers"])[b"Location"].decode() == table.get_absolute_url()


@pytest.mark.parametrize(
    ("headers", "bodies"),
    [
        ([SAME_FOR_ALL], [1, 2, 2, 2, 3]),
        ([SAME_FOR_ALL, "Set-Cookie"], [1, 2, 3, 4, 5]),
        ([], [1, 2, 3, 4, 5]),
    ],
)
async def test_those_who_wait_together_share_only_an_answer_for_all(monkeypatch, headers, bodies):
    monkeypatch.setitem(page_queue.THREADS, "pages", 1)
    numbers, heard = count(1), []

    async def page(scope, receive, send):
        await asyncio.sleep(0)
        await send({"headers": [(name.encode(), b"1") for name in headers]})
        await send({"body": next(numbers)})

    async def hear(message):
        heard.append(message.get("body"))

    queue = page_queue.PageQueue(page)
    requests = ["GET /board"] * 4 + ["GET /other"]
    await asyncio.gather(*(queue(scope(each), None, hear) for each in requests))
    assert list(filter(None, heard)) == bodies
