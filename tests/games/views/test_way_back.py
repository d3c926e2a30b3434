import re

from games.tables import seating
from tests import cast
from tests.clock import connect
from tests.competitions import attempts
from tests.sockets.fixtures import call


def test_a_host_in_the_lobby_keeps_the_table_and_is_called_when_it_is_full(
    client_of, clock, ana, ivo
):
    table, host = cast.seated([ana], seat_count=2), client_of(ana)
    connect(clock.process, ana)
    clock.run(120, step=2)
    assert "seconds-left" not in host.get("/way-back/").text
    seating.take_seat(table, ivo)
    clock.attend(table, ivo)
    banner = host.get("/way-back/").text
    left = int(re.search(r'seconds-left="(\d+)', banner)[1])
    assert ("At your table: Ivo" in banner, left > 50) == (True, True)
    clock.run(left - 1)
    assert seating.active_table(ana) == table
    clock.run(1)
    banner = host.get("/way-back/?waiting").text
    assert ("no longer have a seat" in banner, table.code in banner) == (True, False)


async def test_a_players_other_pages_hear_of_the_table_and_of_the_games_end(sockets, ana, ivo):
    table = await call(cast.seated, [ana], seat_count=2)
    page = await sockets.knock("/ws/inbox/", ana)
    await page.next("nudge")
    for change in (seating.take_seat, seating.leave_table):
        await call(change, table, ivo)
        await page.next("nudge")
    await call(cast.get_up, ana)
    running = await call(cast.playing, [ana, ivo])
    page = await sockets.knock("/ws/inbox/", ana)
    await page.next("nudge")
    await call(cast.resign, running, 1)
    await page.next("nudge")


def test_the_way_to_ones_own_table_also_finds_a_challenge(client_of, ana):
    browser = client_of(ana)
    assert "not sitting at any table" in browser.get("/tables/own/").text
    table = attempts.table_at(browser.post(attempts.todays().get_absolute_url()))
    assert browser.get("/tables/own/").url == table.get_absolute_url()
