"""Guests at unrated public tables."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import relations, sanctions
from accounts.models import User
from games.gatherings import coming
from games.live import chat
from games.live.roster import read_roster
from games.models import Claim, Table
from games.tables import seating
from tests import cast

JSON = {"accept": "application/json"}


def sit_path(table):
    return f"/tables/{table.code}/sit/"


@pytest.fixture
def table(ana):
    return cast.seated([ana], seat_count=3)


def test_a_visitor_is_asked_a_name_and_sits_down(client, table):
    assert client.post(sit_path(table), {"make_way": ""}).url == sit_path(table)
    assert "Ana is looking for a game" in client.get(sit_path(table)).text
    assert client.post(sit_path(table), {"name": " "}).status_code == 400
    assert not User.objects.filter(is_guest=True).exists()
    for _ in range(2):
        assert client.post(sit_path(table), {"name": " Sofía "}).url == table.get_absolute_url()
    assert cast.names_at(table) == ["Ana", "~Sofía"]


@pytest.mark.parametrize(
    ("options", "limits", "why"),
    [
        ({"rated": True}, {}, "only for registered players"),
        ({"members_only": True}, {}, "only for registered players"),
        ({}, {"CHINCHON_SIGNUP": "invitation"}, "does not take new players"),
        ({}, {"CHINCHON_SIGNUP": "closed"}, "does not take new players"),
        ({}, {"CHINCHON_GUESTS_AN_HOUR": 0}, "not possible right now"),
        ({"min_rating": 1800}, {}, "another range of ratings"),
    ],
)
def test_nobody_becomes_a_guest_for_a_seat_that_they_cannot_have(
    client, settings, ana, options, limits, why
):
    table = cast.seated([ana], seat_count=2, **options)
    for name, value in limits.items():
        setattr(settings, name, value)
    assert why in client.post(sit_path(table), {"name": "Sofía"}, follow=True).text
    assert (User.objects.count(), cast.names_at(table)) == (1, ["Ana"])


def test_a_closed_site_keeps_one_who_plays_the_computer_from_people(client, settings, table):
    client.post("/practice/")
    settings.CHINCHON_SIGNUP = "invitation"
    assert table.code not in client.get("/seekers/").text
    for path in (sit_path(table), "/quick-play/", "/tables/new/"):
        client.post(path, {"make_way": "", "leave_other": "", "name": "Sofía"})
    client.post(sit_path(table), {"make_way": ""})
    assert (cast.names_at(table), Table.objects.filter(access="anyone").count()) == (["Ana"], 1)


def test_a_table_for_members_stays_so_behind_its_link_and_at_its_rematch(
    client, client_of, ana, ivo
):
    client_of(ana).post("/tables/new/", {"members_only": "on", "access": "invited"})
    table = Table.objects.get()
    link = table.gathering.admissions.get(user=None).link_path
    assert "only for registered players" in client.post(link, {"name": "Sofía"}).text
    client_of(ivo).post(link)
    cast.resign(cast.begin(table), 1)
    assert coming.ask_for_rematch(table, ana).members_only


def test_two_guests_who_look_for_a_game_meet_and_one_name_is_not_taken_twice(db):
    one, _other = (cast.visitor_at("/quick-play/", name) for name in ("Sofía", "Beto"))
    assert (cast.names_at(seating.active_table(one.user))) == ["~Sofía", "~Beto"]
    host = cast.visitor_at("/quick-play/", "Íñigo")
    table = seating.active_table(host.user)
    page = Client().post(sit_path(table), {"name": "inigo"})
    assert ("Add a surname" in page.text, table.rated, table.seats.count()) == (True, False, 1)


def test_a_guest_has_only_phrases_among_strangers_and_words_among_their_own(table):
    guest = cast.visitor_at(sit_path(table), "Sofía").user
    with pytest.raises(chat.PhrasesOnly):
        chat.say(table.pk, guest, "Buy my coins")
    chat.say_phrase(table.pk, guest, "hello")
    chat.say(table.pk, table.host, "Welcome")
    assert [seat["phrases_only"] for seat in read_roster(table).seat_views] == [False, True]
    private, _link, host = cast.family("Yaya", seats=2)
    chat.say(private.pk, host.user, "Hola")
    assert (table.chat_lines.count(), private.chat_lines.count()) == (2, 1)


@pytest.mark.parametrize("blocker", ["member", "guest"])
def test_a_block_parts_them_and_follows_the_guest_into_an_account(client_of, ana, ivo, blocker):
    table = cast.seated([ana], seat_count=2)
    guest = cast.visitor_at(sit_path(table), "Sofía")
    cast.resign(cast.begin(table), 1)
    browser, other = (client_of(ana), guest.user) if blocker == "member" else (guest, ana)
    page = other.get_absolute_url()
    assert f"{page}block/" in browser.get(f"{page}card/").text
    browser.post(f"{page}block/")
    assert f"{page}unblock/" in browser.get("/friends/" if blocker == "member" else "/me/").text
    again = cast.seated([ana], seat_count=2)
    assert guest.post(sit_path(again), headers=JSON).json()["code"] == "not_your_table"
    cast.log_in(guest, "Ivo")
    assert relations.is_blocked(ivo, [ana.pk])


def test_a_member_can_report_a_guests_name_once_it_is_in_public(client_of, table, eva):
    *_, guest = cast.family("Yaya", seats=2)
    page, browser = guest.user.get_absolute_url(), client_of(eva)
    assert (browser.get(f"{page}card/").status_code, browser.post(f"{page}block/").status_code) == (
        404,
        404,
    )
    guest.post(sit_path(table), {"leave_other": ""})
    assert f"{page}report/" in browser.get(f"{page}card/").text
    browser.post(f"{page}report/", {"reason": "profile"})
    assert guest.user.reports.count() == 1
    assert guest.post("/players/Eva/block/").url.startswith("/accounts/signup/")


def test_a_barred_guest_can_neither_sit_nor_open_a_public_table(table):
    guest = cast.visitor_at(sit_path(table), "Sofía")
    cast.get_up(guest.user)
    sanctions.impose(guest.user, "bar", until=timezone.now() + timedelta(hours=1))
    for path in (sit_path(table), "/quick-play/", "/tables/new/"):
        assert guest.post(path, {"name": "Sofía"}, headers=JSON).json()["code"] == "barred"


def test_a_host_can_hand_over_the_seat_of_a_guest_who_came_by_link_but_not_a_strangers(
    client_of, table
):
    client_of(table.host).post(f"/tables/{table.code}/link/")
    link = table.gathering.admissions.get(user=None).link_path
    stranger, _friend = cast.visitor_at(sit_path(table), "Sofía"), cast.visitor_at(link, "Beto")
    cast.begin(table)
    assert [seat.name for seat in Client().get(link).context["guest_seats"]] == ["~Beto"]
    asked = Client().post(link, {"seat": stranger.user.seats.get().pk}, headers=JSON)
    assert asked.json()["code"] == "no_such_seat"
    Client().post(link, {"name": "Sofía", "claim": ""})
    assert not Claim.objects.exists()
