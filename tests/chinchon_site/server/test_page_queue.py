import asyncio
from itertools import count

import pytest
from channels.testing import HttpCommunicator

from broadcast.nudges import SAME_FOR_ALL
from chinchon_site.server import page_queue
from tests.services import until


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


@pytest.mark.parametrize(("path", "status"), [("/leaderboard/", 503), ("/accounts/login/", 200)])
async def test_an_overloaded_process_says_that_it_is_full(sockets, monkeypatch, path, status):
    monkeypatch.setattr(page_queue, "OVERLOADED", 0)
    request = HttpCommunicator(sockets.application, "GET", path, headers=[(b"host", b"localhost")])
    answer = await request.get_response(30)
    await request.wait()
    assert (answer["status"], b"The site is full" in answer["body"]) == (status, status == 503)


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
