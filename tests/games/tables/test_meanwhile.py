from games.models import Table
from games.tables import attendance, seating
from lobby.listing.contents import open_tables
from lobby.quick_play import quick_play
from tests import cast, deals
from tests.sockets.fixtures import call


async def test_a_host_practises_and_is_called_while_the_practice_waits(
    sockets, client_of, ana, ivo
):
    table, host = await call(quick_play, ana, {}), await call(client_of, ana)
    pages = [await call(host.post, "/practice/", {"meanwhile": ""}) for _ in range(2)]
    assert pages[0].url == pages[1].url != table.get_absolute_url()
    await call(cast.fix_deal, await call(Table.objects.latest, "pk"), deals.PLAIN)
    practice = await sockets.knock(f"/ws{pages[0].url}", ana)
    await practice.sees(lambda view: view["phase"] == "draw")
    await practice.move("draw", pile="stock")
    assert await call(quick_play, ivo, {}) == table

    await practice.sees(lambda view: view["paused"])
    assert "data-calls" in (await call(host.get, "/way-back/?besides=other")).text
    other = await sockets.at(table, ivo)
    assert 50_000 < (await other.next("view"))["ms_to_come"] <= 60_000
    await sockets.at(table, ana)
    await other.sees(lambda view: view["phase"] == "draw")
    await practice.send({"type": "resume"})
    assert (await practice.sees(lambda view: not view["paused"]))["phase"] == "discard"


def test_a_program_that_does_not_ask_for_it_is_still_refused(client_of, ana):
    quick_play(ana, {})
    assert client_of(ana).post("/practice/").status_code == 409


def test_a_practising_host_keeps_the_table(clock, client_of, ana):
    table = quick_play(ana, {})
    client_of(ana).post("/practice/", {"meanwhile": ""})
    clock.attend(Table.objects.latest("pk"), ana)
    clock.run(120, step=3)
    assert open_tables() == [table]


def test_a_host_on_call_stays_listed_and_has_a_whole_minute(clock, client_of, ana, ivo):
    table = quick_play(ana, {})
    tab = clock.attend(table, ana)
    client_of(ana).post(f"/tables/{table.code}/call-me/")
    attendance.look(table.pk, tab, is_looking=False)
    clock.run(124, step=4)
    assert quick_play(ivo, {}) == table
    clock.attend(table, ivo)
    clock.run(58)
    assert seating.active_table(ivo).is_waiting
    clock.run(2)
    assert seating.active_table(ivo) is None


def test_being_on_call_ends(clock, client_of, ana):
    table = quick_play(ana, {})
    client_of(ana).post(f"/tables/{table.code}/call-me/")
    table.seats.update(on_call_until=table.created_at)
    clock.run(60, step=2)
    assert seating.active_table(ana) is None


def test_nobody_is_promised_a_notice_of_a_kind_that_they_turned_off(client_of, ana):
    table, host = quick_play(ana, {}), client_of(ana)
    host.post("/notices/", {"kinds": ["invitation"]})
    page = host.post(f"/tables/{table.code}/call-me/", headers={"accept": "application/json"})
    assert (page.json().get("code"), table.seats.get().on_call_until) == ("notice_off", None)
