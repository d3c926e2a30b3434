import re
import unicodedata
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Table
from games.tables import invitees, seating
from games.views.links import Link
from tests import cast
from tests.sockets.fixtures import call

PRIVATE = {"access": "invited", "seats": 4}


pytestmark = pytest.mark.usefixtures("make_user")


def link_of(table):
    return f"/join/{invitees.link_of(table).token}/"


def test_visitors_open_and_fill_a_table_with_nothing_but_names():
    table, link, host, _, beto = cast.family("Mari Carmen", "María José", "Tío Beto", seats=8)
    assert cast.names_at(table) == ["~Mari Carmen", "~María José", "~Tío Beto"]
    assert (table.rated, table.seconds, table.access) == (False, 0, "invited")
    assert "<svg viewBox" in host.get(table.get_absolute_url()).text.partition("share__code")[2]
    assert link not in beto.get(table.get_absolute_url()).text
    assert beto.get(link).url == beto.post(link, {"name": "Other"}).url == table.get_absolute_url()
    assert table.seats.count() == 3


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Tío \t Beto\r\n", "~Tío Beto"),
        (unicodedata.normalize("NFD", "María José"), "~María José"),
        ("~ ~Anita", "~Anita"),
        ("\u202eRobot 1", "~Robot 1"),
        ("Yaya ❤️", "~Yaya ❤️"),
        ("<b>=1</b>", "~<b>=1</b>"),
    ],
)
def test_a_name_is_kept_as_typed_and_marked(ana, typed, shown):
    table = cast.seated([ana], seat_count=3, access="invited")
    cast.visitor_at(link_of(table), typed)
    assert cast.names_at(table) == ["Ana", shown]
    assert "<b>=1" not in Client().get(link_of(table)).text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (" ", "Type your name"),
        ("~", "Type your name"),
        ("…\u3164", "needs a letter"),
        ("x" * 21, "at most 20"),
        ("TIO  beto", "called Tío Beto already"),
        ("tio_beto", "called Tío Beto already"),
    ],
)
def test_a_bad_name_is_explained_and_makes_no_guest(typed, reason):
    _, link, *_ = cast.family("Tío Beto", seats=3)
    page = Client().post(link, {"name": typed})
    assert (page.status_code, User.objects.count()) == (400, 1)
    assert reason in page.text
    assert page.context["form"]["name"].value() == typed


def test_a_bad_name_on_the_front_page_loses_no_choice(client):
    page = client.post("/tables/new/", PRIVATE | {"name": "?", "preset": "conga"})
    assert (page.status_code, page.context["form"]["preset"].value()) == (400, "conga")
    assert not User.objects.exists()


def test_the_preview_says_who_invites_to_what_and_takes_nothing():
    host = Client(headers={"accept-language": "es"})
    host.post("/tables/new/", PRIVATE | {"name": 'La "Yaya"', "preset": "conga", "limit": 50})
    table, messenger = Table.objects.get(), Client()
    page = messenger.get(link_of(table))
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text))
    assert preview["title"] == "~La &quot;Yaya&quot; te invita a jugar al Chinchón"
    assert re.fullmatch(r"A 50 puntos · Reglas: Conga", preview["description"])
    assert (table.seats.count(), User.objects.count()) == (1, 1)
    assert "sessionid" not in messenger.cookies


def test_the_link_lasts_while_the_table_waits_and_the_table_a_day_without_anybody(clock):
    table, link, _ = cast.family("Yaya", seats=3)
    table.seats.update(away_since=timezone.now() - timedelta(hours=23))
    clock.time_machine.shift(timedelta(minutes=45))
    clock.run(1)
    assert Client().get(link).status_code == 200
    table.seats.filter(number=0).update(away_since=timezone.now() - timedelta(hours=24))
    clock.run(1)
    assert Client().get(link).status_code == 410


def test_a_guest_plays_only_unrated_games(ana, ivo):
    *_, guest = cast.family("Yaya", seats=2, rated="on")
    assert not Table.objects.get().rated
    cast.get_up(guest.user)
    rated = cast.seated([ana], seat_count=2, access="invited", rated=True)
    unlinked = cast.seated([ivo], seat_count=2, rated=True)
    assert "only for registered players" in guest.post(link_of(rated), {"name": "Yaya"}).text
    guest.post(link_of(rated))
    assert guest.post(f"/tables/{unlinked.code}/sit/").url.startswith("/accounts/signup/")
    assert seating.active_table(guest.user) is None
    guest.post("/tables/new/", {"name": "Yaya", "rated": "on"})
    opened = seating.active_table(guest.user)
    assert (opened.is_public, opened.rated) == (True, False)


def test_a_link_does_not_keep_friends_from_a_table_for_friends(ana, ivo):
    cast.befriend(ana, ivo)
    table = cast.seated([ana], seat_count=2, access="friends")
    assert invitees.link_of(table)
    seating.take_seat(table, ivo)


@pytest.mark.parametrize(
    ("signup", "guests", "opens", "joins"),
    [("open", 9, 1, 1), ("invitation", 9, 0, 1), ("closed", 9, 0, 0), ("open", 0, 0, 0)],
)
def test_a_host_can_keep_strangers_out(settings, ana, signup, guests, opens, joins):
    settings.CHINCHON_SIGNUP, settings.CHINCHON_GUESTS_AN_HOUR = signup, guests
    table, stranger = cast.seated([ana], seat_count=2, access="invited"), Client()
    # Playing the computer first must be no way in.
    stranger.post("/practice/")
    assert ("my-people" in stranger.get("/").text) == opens
    stranger.post("/tables/new/", PRIVATE | {"name": "Pepe", "leave_other": ""})
    Client().post(link_of(table), {"name": "Beto"})
    names = set(User.objects.values_list("guest_name", flat=True))
    assert ("Pepe" in names, "Beto" in names) == (opens, joins)


def test_a_game_against_the_computer_waits_while_its_guest_follows_a_link(client):
    table, link, _ = cast.family("Yaya", seats=2)
    client.post("/practice/")
    practice = cast.begin(Table.objects.latest("pk"))
    cast.visitor_at(link, "Beto", client)
    assert seating.active_table(client.user) == table
    assert practice.code in client.get("/your-games/").text


async def test_the_host_starts_with_those_who_are_there(sockets):
    table, link, host, *others = await call(cast.family, "Yaya", "Pepe", "Beto", "Luz", seats=8)
    here = [await sockets.at(table, each.user) for each in (host, others[1], others[2])]
    await here[0].sees(lambda view: sum(seat["online"] for seat in view["seats"]) == 3)
    for action, fields in (("remove", {"name": "~Luz"}), ("computer", {}), ("start", {})):
        await call(host.post, f"/tables/{table.code}/{action}/", fields)
    assert (await call(others[2].get, link)).status_code == 410
    assert (await call(Table.objects.get)).is_waiting
    await call(host.post, f"/tables/{table.code}/start/", {"without_absent": ""})
    view = await here[1].sees(lambda view: view["phase"] == "draw")
    assert [seat["name"] for seat in view["seats"]] == ["~Yaya", "~Beto", "Robot 2"]
    assert [bool(seat["guest"]) for seat in view["seats"]] == [True, True, False]
    await here[0].send({"type": "chat", "text": "¡Hola!"})
    assert (await here[1].next("chat"))["name"] == "~Yaya"


def test_the_link_leads_its_players_on_to_the_rematch():
    table, link, yaya, beto = cast.family_playing("Yaya", "Beto")
    cast.resign(table, 0)
    rematch = yaya.post(f"/tables/{table.code}/rematch/").url
    assert beto.post(f"/tables/{table.code}/rematch/").url == beto.get(link).url == rematch


def test_of_two_with_one_name_one_sits(race):
    table, link, _ = cast.family("Yaya", seats=4)
    answers = race(*[lambda: Client().post(link, {"name": "Beto"}).status_code] * 3)
    assert (sorted(answers), cast.names_at(table)) == ([302, 400, 400], ["~Yaya", "~Beto"])


def test_the_host_lets_a_removed_guest_back():
    table, link, yaya, beto, luz = cast.family("Yaya", "Beto", "Luz", seats=4)
    remove = f"/tables/{table.code}/remove/"
    yaya.post(remove, {"name": "~Beto"})
    assert "~Beto was removed" in yaya.get(f"/tables/{table.code}/invited/").text
    for client, count in ((luz, 2), (yaya, 3)):
        client.post(remove, {"name": "~Beto", "undo": ""})
        beto.post(link)
        assert table.seats.count() == count


def test_a_visitor_at_the_tables_own_address_is_told_of_the_link(client):
    table, *_ = cast.family("Yaya", seats=2)
    assert "ask the host for its link" in client.get(table.get_absolute_url(), follow=True).text


def test_newcomers_get_different_avatars():
    table, *_ = cast.family(*"ABCDEFGH")
    assert len(set(table.seats.values_list("user__avatar"))) == 8


def test_the_qr_code_has_a_quiet_zone_of_four_modules():
    # The first dark module of the top row, whose stroke is half a module lower.
    assert 'd="M4 4.5h7' in Link("https://chinchon.example.org/join/x/").qr_code
