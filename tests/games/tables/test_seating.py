from functools import partial

import pytest

from games.gatherings import coming
from games.models import Seat, Table
from games.tables import seating
from tests import cast

NEW = {"seats": 3, "limit": 50, "seconds": 30, "access": "anyone", "rated": "on"}


def post(client, table, action, **fields):
    return client.post(f"/tables/{table.code}/{action}/", fields, follow=True)


def test_a_new_table_has_the_chosen_options_and_its_host_seated(client_of, ana):
    page = client_of(ana).post("/tables/new/", NEW)
    table = Table.objects.get()
    assert page.url == f"/tables/{table.code}/"
    assert (table.seat_count, table.limit, table.seconds, table.rated) == (3, 50, 30, True)
    assert table.commitment in client_of(ana).get(page.url).text
    assert table.secret not in client_of(ana).get(page.url).text
    assert seating.active_table(ana) == table


@pytest.mark.parametrize("rated", ["", "0", "false", "off"])
def test_fields_may_be_left_out_or_typed_loosely(client_of, ana, rated):
    client_of(ana).post("/tables/new/", {"seats": " 4 ", "access": "Anyone", "rated": rated})
    table = Table.objects.get()
    assert (table.seat_count, table.limit, table.seconds, table.rated) == (4, 100, 60, False)


@pytest.mark.parametrize(
    ("field", "value"), [("seats", 9), ("limit", 71), ("seconds", 0), ("access", "x")]
)
def test_a_bad_option_is_named_and_opens_nothing(client_of, ana, field, value):
    page = client_of(ana).post("/tables/new/", NEW | {field: value})
    assert (page.status_code, list(page.context["form"].errors)) == (400, [field])
    assert not Table.objects.exists()


def test_a_visitor_who_accepts_logs_in_and_is_brought_back(client, ana, ivo):
    table = cast.seated([ana], seat_count=2)
    assert client.get(table.get_absolute_url()).status_code == 200
    login = client.post(f"/tables/{table.code}/sit/").url
    assert (
        client.post(login, {"login": "Ivo", "password": cast.PASSWORD}).url
        == table.get_absolute_url()
    )


def test_of_several_who_take_the_last_seat_at_once_one_sits(race, ana, ivo, eva, leo):
    table = cast.seated([ana], seat_count=2)
    answers = race(*(partial(seating.take_seat, table, user) for user in (ivo, eva, leo)))
    assert sorted(answers, key=str) == [None, "table_full", "table_full"]
    assert table.seats.count() == 2


def test_who_comes_too_late_is_told_that_the_table_is_full(client_of, ana, ivo, eva):
    assert "The table is full." in post(client_of(eva), cast.seated([ana, ivo]), "sit").text


def test_who_sits_down_at_two_tables_at_once_gets_one_seat(race, ana, ivo, eva):
    tables = [cast.seated([host], seat_count=3) for host in (ana, ivo)]
    answers = race(*(partial(seating.take_seat, table, eva) for table in tables))
    assert (sorted(answers, key=str), eva.seats.count()) == ([None, "seated_elsewhere"], 1)


def test_two_who_swap_tables_at_once_do_not_block_each_other(race, ana, ivo, eva, leo):
    one, other = cast.seated([ana, eva], seat_count=4), cast.seated([ivo, leo], seat_count=4)
    sit = partial(seating.take_seat, leave_other=True)
    race(partial(sit, other, eva), partial(sit, one, leo))
    assert (seating.active_table(eva), seating.active_table(leo)) == (other, one)


def test_sitting_down_elsewhere_offers_to_leave_and_that_resigns(client_of, ana, ivo, eva):
    running, waiting = cast.playing([ana, ivo]), cast.seated([eva], seat_count=2)
    offer = post(client_of(ana), waiting, "sit")
    assert (offer.status_code, seating.active_table(ana)) == (409, running)
    assert "you resign and lose" in offer.text
    post(client_of(ana), waiting, "sit", leave_other="")
    assert (seating.active_table(ana), cast.state_of(running).winner) == (waiting, 1)


def test_no_game_is_resigned_for_a_seat_that_cannot_be_had(client_of, ana, ivo, eva, leo):
    running = cast.playing([ana, ivo])
    post(client_of(ana), cast.seated([eva, leo]), "sit", leave_other="")
    assert seating.active_table(ana) == running


def test_a_player_leaves_and_the_host_cancels(client_of, ana, ivo, eva):
    table = cast.seated([ana, ivo, eva], seat_count=4)
    post(client_of(ivo), table, "leave")
    assert [(seat.number, seat.user) for seat in table.seats.all()] == [(0, ana), (1, eva)]
    post(client_of(ana), table, "leave")
    assert not Seat.objects.exists()
    assert client_of(eva).get(table.get_absolute_url()).status_code == 410


def test_leaving_just_after_the_start_does_not_resign(client_of, ana, ivo):
    table = cast.playing([ana, ivo])
    assert "already started" in post(client_of(ivo), table, "leave").text
    assert seating.active_table(ivo) == table


def test_the_host_starts_early_with_two_who_are_there(client_of, clock, ana, ivo):
    table = cast.seated([ana, ivo], seat_count=4)
    clock.attend(table, ana)
    assert "at least two players" in post(client_of(ana), table, "start").text
    clock.attend(table, ivo)
    assert "Only the host" in post(client_of(ivo), table, "start").text
    post(client_of(ana), table, "start")
    assert len(cast.state_of(table).players) == 2


@pytest.mark.parametrize("path", ["/", "/rules/", "/accounts/email/", "/no-such-page/"])
def test_every_page_shows_the_way_back_to_a_running_game(client_of, ana, ivo, path):
    table = cast.playing([ana, ivo])
    assert f'href="{table.get_absolute_url()}"' in client_of(ivo).get(path).text


def test_two_who_ask_for_a_rematch_at_once_share_one_table(race, ana, ivo, eva):
    table = cast.playing([ana, ivo, eva], limit=50, seconds=30)
    cast.resign(table, 0), cast.resign(table, 1)
    one, other = race(*(partial(coming.ask_for_rematch, table, user) for user in (ana, ivo)))
    assert (one, Table.objects.count()) == (other, 2)
    assert (one.seat_count, one.limit, one.seconds) == (3, 50, 30)
    assert {seat.user for seat in one.seats.all()} == {ana, ivo}
    assert one.secret != table.secret


def test_a_rematch_is_for_the_same_players_only(client_of, ana, ivo, eva):
    table = cast.playing([ana, ivo])
    assert "not over yet" in post(client_of(ana), table, "rematch").text
    cast.resign(table, 0)
    rematch = coming.ask_for_rematch(table, ana)
    assert "not open to you" in post(client_of(eva), rematch, "sit").text
    assert rematch.code not in client_of(eva).get("/").text


@pytest.mark.parametrize(
    ("path", "other"), [("/tables/new/", {"limit": 1}), ("/practice/", {"level": "easy"})]
)
def test_asking_for_the_same_table_again_leads_to_it(client_of, ana, path, other):
    assert len({client_of(ana).post(path, NEW).url for _ in range(2)}) == 1
    assert (client_of(ana).post(path, NEW | other).status_code, Table.objects.count()) == (409, 1)
