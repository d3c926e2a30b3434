import asyncio
import sys

from chinchon_site.server import page_turns
from tests.services import until


class Pages:
    """Each waits until it is let go, and then fails."""

    def __init__(self):
        self.begun, self.let_go = [], asyncio.Event()

    async def __call__(self, scope, receive, send):
        self.begun.append(scope["path"])
        await self.let_go.wait()
        raise LookupError

    def ask_for(self, *paths):
        turns = page_turns.PageTurns(self)
        requests = (turns({"method": "GET", "path": path}, None, None) for path in paths)
        return asyncio.gather(*requests, return_exceptions=True)


async def test_pages_wait_their_turn_and_the_health_check_does_not(monkeypatch):
    monkeypatch.setattr(page_turns, "LONGEST_TURN_SECONDS", 600)
    pages, usual_switch = Pages(), sys.getswitchinterval()
    answers = pages.ask_for("/1", "/2", "/3", "/healthz")
    await until(lambda: "/healthz" in pages.begun, "the health check")
    assert pages.begun == ["/1", "/healthz"]
    assert sys.getswitchinterval() < usual_switch
    pages.let_go.set()
    await asyncio.wait_for(answers, 30)
    assert pages.begun[-1] == "/3"
    assert sys.getswitchinterval() == usual_switch


async def test_pages_that_hang_hold_no_other_up():
    pages = Pages()
    answers = pages.ask_for("/1", "/2", "/3")
    await until(lambda: "/3" in pages.begun, "the third page")
    pages.let_go.set()
    await answers
