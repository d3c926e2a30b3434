import asyncio

from accounts.live import hub
from games import seating
from lobby import live
from tests import cast
from tests.sockets import call


async def test_a_visitor_sees_tables_open_fill_and_go(sockets, ana, ivo, eva):
    lobby = await sockets.knock("/ws/lobby/")
    assert "No table is open" in (await lobby.next("listing"))["html"]
    table = await call(cast.seated, [ana], seat_count=3, limit=50, seconds=30)
    html = (await lobby.next("listing"))["html"]
    assert all(fact in html for fact in ("Ana", "1/3", "To 50 points", "30 s", "Anyone"))
    await call(seating.take_seat, table, ivo)
    await lobby.next("listing", lambda frame: "2/3" in frame["html"])
    await call(seating.take_seat, table, eva)
    await lobby.next("listing", lambda frame: table.code not in frame["html"])


async def test_a_change_that_was_never_announced_is_seen(sockets, ana, monkeypatch):
    lobby = await sockets.knock("/ws/lobby/")
    await lobby.next("listing")
    monkeypatch.setattr(hub, "publish", lambda *_: asyncio.sleep(0))
    table = await call(cast.seated, [ana], seat_count=2)
    await lobby.next("listing", lambda frame: table.code in frame["html"])


async def test_a_change_is_rendered_once_for_all_viewers_of_a_language(sockets, ana, monkeypatch):
    viewers = [await sockets.knock("/ws/lobby/") for _ in range(8)]
    for viewer in viewers:
        await viewer.next("listing")
    rendered, render = [], live.render_to_string
    monkeypatch.setattr(live, "render_to_string", lambda *args: rendered.append(1) or render(*args))
    table = await call(cast.seated, [ana], seat_count=2)
    for viewer in viewers:
        await viewer.next("listing", lambda frame: table.code in frame["html"])
    assert 1 <= len(rendered) < len(viewers) / 2
