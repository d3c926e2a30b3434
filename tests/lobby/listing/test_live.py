import asyncio

from broadcast import hub
from games.tables import seating
from lobby.listing import live
from tests import cast
from tests.sockets.fixtures import call


class Lobby:
    """Puts the listing together as the page does."""

    def __init__(self, socket):
        self.socket, self.parts, self.sent = socket, [], []

    async def shows(self, is_awaited=lambda html: True):
        while True:
            self.sent = (await self.socket.next("listing"))["parts"]
            self.parts = [self.parts[each] if type(each) is int else each for each in self.sent]
            if is_awaited(html := "".join(self.parts)):
                return html


async def enter(sockets):
    lobby = Lobby(await sockets.knock("/ws/lobby/"))
    await lobby.shows()
    return lobby


async def test_a_visitor_sees_tables_open_fill_and_go(sockets, ana, ivo, eva):
    lobby = await enter(sockets)
    assert "<li" not in "".join(lobby.parts)
    table = await call(cast.seated, [ana], seat_count=3, limit=50, seconds=30)
    html = await lobby.shows()
    assert all(fact in html for fact in ("Ana", "1/3", "To 50 points", "30 s", "Anyone"))
    await call(seating.take_seat, table, ivo)
    await lobby.shows(lambda html: "2/3" in html)
    await call(seating.take_seat, table, eva)
    await lobby.shows(lambda html: table.code not in html)


async def test_a_change_that_was_never_announced_is_seen(sockets, ana, monkeypatch):
    lobby = await enter(sockets)
    monkeypatch.setattr(hub, "publish", lambda *_: asyncio.sleep(0))
    table = await call(cast.seated, [ana], seat_count=2)
    await lobby.shows(lambda html: table.code in html)


async def test_only_the_change_is_sent_but_a_newcomer_gets_all(sockets, ana, ivo):
    await call(cast.seated, [ana], seat_count=2)
    lobby = await enter(sockets)
    table = await call(cast.seated, [ivo], seat_count=2)
    await lobby.shows(lambda html: table.code in html)
    text_sent = "".join(each for each in lobby.sent if type(each) is str)
    assert ("Ivo" in text_sent, "Ana" in text_sent) == (True, False)
    assert (await enter(sockets)).sent == lobby.parts


async def test_a_change_is_rendered_once_for_all_viewers_of_a_language(sockets, ana, monkeypatch):
    viewers = [await enter(sockets) for _ in range(8)]
    rendered, render = [], live.render_to_string
    monkeypatch.setattr(live, "render_to_string", lambda *args: rendered.append(1) or render(*args))
    table = await call(cast.seated, [ana], seat_count=2)
    for viewer in viewers:
        await viewer.shows(lambda html: table.code in html)
    assert 1 <= len(rendered) < len(viewers) / 2
