"""Whenever somebody opens the family's link, it leads to the one next table."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from chinchon_site.tasks import clean_up
from games.absences import pausing
from games.gatherings import coming
from games.live import chat
from games.live.roster import read_roster
from games.models import Admission, Table
from games.tables import seating
from lobby import blocking
from tests import cast
from tests.sockets.fixtures import call

pytestmark = pytest.mark.usefixtures("make_user")


def waiting():
    return Table.objects.waiting().get()


def rematch(client, table):
    return client.post(f"/tables/{table.code}/rematch/")


def test_a_latecomer_is_announced_watches_and_plays_the_next_game(clock):
    game, link, yaya, beto = cast.family_playing("Yaya", "Beto")
    assert "You play from the next game on" in Client().get(link).text
    pepe = cast.visitor_at(link, "Pepe")
    assert cast.view_of(game)["newcomers"] == ["~Pepe"]
    assert game.code in pepe.get(f"/tables/{waiting().code}/game-before/").text
    assert pepe.get(game.get_absolute_url()).status_code == 200
    assert beto.get(link).url == game.get_absolute_url()
    clock.run(2 * 60 * 60, step=20 * 60, sweeping=True)

    cast.resign(game, 1)
    next_table = waiting()
    assert {rematch(each, game).url for each in (beto, yaya)} == {pepe.get(link).url}
    for each in (yaya, beto, pepe):
        clock.attend(next_table, each.user)
    next_table.refresh_from_db()
    assert (cast.names_at(next_table), next_table.host) == (["~Yaya", "~Beto", "~Pepe"], yaya.user)
    assert next_table.is_running


def test_latecomers_cannot_start_a_second_game_beside_the_first(clock):
    _, link, *_ = cast.family_playing("Yaya", "Beto")
    late = [cast.visitor_at(link, name) for name in ("Pepe", "Luz")]
    for each in late:
        clock.attend(waiting(), each.user)
        each.post(f"/tables/{waiting().code}/start/")
    assert (Table.objects.running().count(), waiting().seat_count) == (1, 4)


def test_the_link_admits_to_no_earlier_game_or_chat(clock):
    game, link, yaya, _ = cast.family_playing("Yaya", "Beto")
    chat.say(game.pk, yaya.user, "between us")
    clock.run(1)
    pepe = cast.visitor_at(link, "Pepe")
    chat.say(waiting().pk, pepe.user, "I am here")
    chat.say(game.pk, yaya.user, "five minutes")

    def read_by(user, at):
        roster = read_roster(at)
        return [line.text for line in roster.chat if roster.may_read(user.pk, line)]

    assert read_by(pepe.user, waiting()) == ["I am here", "five minutes"]
    assert read_by(yaya.user, game) == ["between us", "I am here", "five minutes"]
    cast.resign(game, 1)
    assert pepe.get(f"/tables/{game.code}/record.json").status_code == 403
    assert pepe.get(game.get_absolute_url()).url == waiting().get_absolute_url()


async def test_an_onlooker_sees_the_end_and_the_waiting_room_hears_of_it(sockets):
    game, link, *_ = await call(cast.family_playing, "Yaya", "Beto")
    pepe = await call(cast.visitor_at, link, "Pepe")
    room = await sockets.at(await call(waiting), pepe.user)
    watching = await sockets.at(game, pepe.user)

    def are_all(where):
        return lambda view: {each["where"] for each in view["table"]["awaited"]} == {where}

    await room.sees(are_all("playing"))
    await watching.sees(lambda view: view["phase"] == "draw")
    await call(cast.resign, game, 1)
    assert (await watching.sees(lambda view: view["phase"] == "over"))["secret"] is None
    await room.sees(are_all("left"))


def test_a_newcomer_adds_a_seat_up_to_eight_and_takes_it_away_again():
    game, link, *players = cast.family_playing(*"ABCDEFG")
    for seat in range(6):
        cast.resign(game, seat)
    rematch(players[1], game)
    pepe = cast.visitor_at(link, "Pepe")
    refused = Client().post(link, {"name": "Luz"}).text
    assert "The table is full" in refused
    assert 'data-stale-in="' in refused
    assert waiting().seat_count == 8
    cast.get_up(pepe.user)
    assert waiting().seat_count == 7
    cast.visitor_at(link, "Luz")
    assert len({rematch(each, game).url for each in players}) == 1
    assert cast.names_at(waiting()) == [f"~{name}" for name in (*"ABCDEFG", "Luz")]


def test_a_newcomer_whom_a_player_has_blocked_does_not_take_their_place(client_of, ana, ivo, eva):
    game = cast.finished(ana, ivo, access="invited")
    blocking.block(ivo, eva)
    link = Admission.objects.get(user=None).link_path
    coming.ask_for_rematch(game, ana)
    assert "there is a block" in client_of(eva).post(link, follow=True).text
    assert coming.ask_for_rematch(game, ivo).seats.count() == 2


def test_a_rated_rematch_grows_only_while_it_stays_rated(client_of, make_user):
    *players, late = map(make_user, ("Ana", "Ivo", "Eva", "Leo", "Mia"))
    cast.finished(*players, access="invited")
    link = Admission.objects.get(user=None).link_path
    assert "The table is full" in client_of(late).get(link).text


def test_a_week_later_the_link_opens_a_table_for_whoever_comes_and_tells_the_host(time_machine):
    game, link, yaya, beto = cast.family_playing("Yaya", "Beto", preset="conga")
    cast.resign(game, 1)
    time_machine.move_to(timezone.now() + timedelta(days=7))
    assert "Nobody is at the table now" in beto.get(link).text
    beto.post(link)
    table = waiting()
    assert (table.rules, table.seat_count, table.host) == (game.rules, 8, beto.user)
    assert cast.view_of(table)["awaited"] == []
    assert re.search(r"Waiting at your table:\s*<bdi>~Beto", yaya.get("/inbox/").text)
    yaya.post(f"/tables/{table.code}/sit/")
    assert (waiting().host, "Waiting at" in yaya.get("/inbox/").text) == (yaya.user, False)


def test_a_player_who_has_left_is_called_to_the_rematch_while_it_is_on_offer(time_machine):
    game, _, yaya, beto = cast.family_playing("Yaya", "Beto")
    cast.resign(game, 1)
    beto.post("/practice/")
    yaya.post(f"/tables/{game.code}/rematch/")
    assert re.search(r"Waiting for a rematch:\s*<bdi>~Yaya", beto.get("/inbox/").text)
    assert "Waiting" not in yaya.get("/inbox/").text
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    assert "Waiting" not in beto.get("/inbox/").text


def test_a_rematch_offers_to_pause_practice_and_warns_of_leaving_it():
    game, _, _, beto = cast.family_playing("Yaya", "Beto")
    cast.resign(game, 1)
    cast.playing([beto.user], computers=["easy"], access="invited")
    page = beto.post(f"/tables/{game.code}/rematch/").text
    assert ("If you pause it" in page, "you resign and lose" in page) == (True, True)


def test_a_newcomer_is_told_of_the_paused_game():
    game, link, yaya, _ = cast.family_playing("Yaya", "Beto")
    pausing.pause(game.pk, yaya.user)
    pages = [Client().get(link)]
    pages.append(cast.visitor_at(link, "Paco").get(f"/tables/{waiting().code}/game-before/"))
    assert all(re.search(r"Paused:</b>\s*<bdi>~Yaya", each.text) for each in pages)


def test_a_paused_game_keeps_nobody_from_a_new_one():
    game, link, yaya, beto = cast.family_playing("Yaya", "Beto")
    pausing.pause(game.pk, yaya.user)
    assert yaya.get(link).url == game.get_absolute_url()
    cast.visitor_at(link, "Pepe")
    assert game.get_absolute_url() in yaya.get(link).text
    pausing.ask_to_resume(game.pk, beto.user)
    assert yaya.get(link).url == game.get_absolute_url()
    pausing.pause(game.pk, beto.user)
    assert yaya.post(link).url == waiting().get_absolute_url()


def test_a_newcomer_during_a_pause_cannot_end_the_link_and_hosts_only_meanwhile(
    clock, django_capture_on_commit_callbacks
):
    game, link, yaya, beto = cast.family_playing("Yaya", "Beto")
    pausing.pause(game.pk, yaya.user)
    pepe = cast.visitor_at(link, "Pepe")
    pepe.post(f"/tables/{waiting().code}/link/", {"renew": ""})
    assert (waiting().host, Client().get(link).status_code) == (pepe.user, 200)
    with django_capture_on_commit_callbacks(execute=True):
        for each in (yaya, beto):
            clock.attend(game, each.user)
        pausing.ask_to_resume(game.pk, beto.user)
    assert waiting().host == yaya.user


def test_the_link_lasts_thirty_days_after_the_last_game_and_the_host_makes_another(
    client_of, time_machine, ana, ivo
):
    game = cast.finished(ana, ivo, access="invited", rated=False)
    link = Admission.objects.get(user=None).link_path
    for days, status in ((29, 200), (2, 410)):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        assert Client().get(link).status_code == status
    clean_up()
    assert not Admission.objects.exists()
    for user in (ivo, ana):
        client_of(user).post(f"/tables/{game.code}/link/")
        assert Admission.objects.exists() == (user == ana)
    cast.visitor_at(Admission.objects.get().link_path, "Pepe")


def test_a_replaced_link_admits_nobody_new_and_still_leads_the_family():
    game, old, yaya, beto = cast.family_playing("Yaya", "Beto")
    yaya.post(f"/tables/{game.code}/link/", {"renew": ""})
    new = re.search(r"/join/\w+/", yaya.get(f"/tables/{game.code}/invitations/").text)[0]
    cast.resign(game, 0)
    assert [Client().get(each).status_code for each in (old, new)] == [410, 200]
    assert beto.post(old).url == waiting().get_absolute_url()


def test_a_public_tables_link_admits_to_that_table_alone(client_of, ana, ivo, eva):
    game = cast.seated([ana, ivo], seat_count=3)
    client_of(ana).post(f"/tables/{game.code}/link/")
    link = Admission.objects.get().link_path
    Table.objects.update(seat_count=2)
    cast.begin(game)
    assert "already started" in client_of(eva).post(link, follow=True).text
    cast.resign(game, 0)
    coming.ask_for_rematch(game, ana)
    assert client_of(eva).get(link).status_code == 410
    assert seating.active_table(eva) is None


def test_those_who_come_at_once_by_every_way_share_one_table(race):
    game, link, yaya, beto = cast.family_playing("Yaya", "Beto")
    cast.resign(game, 0)
    visits = [partial(Client().post, link, {"name": name}) for name in ("Pepe", "Luz")]
    answers = race(partial(rematch, yaya, game), partial(beto.post, link), *visits)
    assert {each.url for each in answers} == {waiting().get_absolute_url()}
    assert (waiting().seats.count(), waiting().seat_count) == (4, 4)
