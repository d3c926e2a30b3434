"""A right ends with the membership that it rests on, by every way in."""

import pytest
from django.test import Client

from competitions.clubs import founding
from competitions.models import Tournament
from games.live import chat
from games.live.roster import read_roster
from games.models import Admission, Table
from games.tables import seating
from games.wording import refusals
from lobby import blocking
from tests import cast, tournaments
from tests.competitions.clubs.club_life import deed, play
from tests.sockets.fixtures import call

GOINGS = {
    "removed": lambda club, admin, member: deed(club, admin, member.user, "shut-out"),
    "left": lambda club, admin, member: member.post(f"/clubs/{club.code}/leave/"),
}


@pytest.mark.parametrize("going", GOINGS)
def test_no_rematch_seat_or_chat_for_somebody_who_is_out_of_the_club(family, going):
    club, yaya, beto, luz = family
    game = Table.objects.get()
    GOINGS[going](club, yaya, beto)
    assert read_roster(game).rematch_for == {0, 2}
    page = beto.post(f"/tables/{game.code}/rematch/", follow=True)
    assert ("not in the club" in page.text, Table.objects.count()) == (True, 1)
    luz.post(f"/tables/{game.code}/rematch/")
    table = seating.active_table(luz.user)
    beto.post(f"/tables/{table.code}/sit/")
    assert cast.names_at(table) == ["~Luz"]
    with pytest.raises(refusals.NotInTheClub):
        chat.say(game.pk, beto.user, "Hola")
    chat.say(table.pk, luz.user, "At last")
    roster = read_roster(game)
    assert [roster.may_read(each.user.pk, roster.chat[0]) for each in (yaya, beto)] == [True, False]


def test_a_removed_host_leaves_the_others_their_table_and_can_be_let_in_again(family):
    club, yaya, beto, luz = family
    url = beto.post(club.link_path).url
    luz.post(club.link_path)
    deed(club, yaya, beto.user, "shut-out")
    table, link = seating.active_table(luz.user), Admission.objects.get(user=None).link_path
    assert (table.get_absolute_url(), table.host) == (url, luz.user)
    assert beto.get(link).status_code == 410
    deed(club, yaya, beto.user, "let-in")
    assert beto.post(club.link_path).url == url


def test_a_host_removes_a_member_for_that_evening_only(family, time_machine):
    club, yaya, beto, luz = family
    for each in (luz, beto):
        each.post(club.link_path)
    luz.post(f"/tables/{seating.active_table(luz.user).code}/remove/", {"name": "~Beto"})
    assert "The host has removed you" in beto.post(club.link_path, follow=True).text
    assert Table.objects.waiting().count() == 1
    for each in (luz, beto):
        cast.get_up(each.user)
    time_machine.move_to(Table.objects.latest("pk").created_at.replace(year=2100))
    for each in (yaya, beto):
        cast.at_the_club(club, each.user)
    assert seating.active_table(yaya.user) == seating.active_table(beto.user)


async def test_an_onlooker_is_shown_out_with_their_membership(sockets, family):
    club, yaya, beto, luz = family
    for each in (yaya, luz):
        table = await call(cast.at_the_club, club, each.user)
    await call(play, table)
    onlooker = await sockets.at(table, beto.user)
    await onlooker.next("view")
    await call(deed, club, yaya, beto.user, "shut-out")
    assert (await onlooker.next("error"))["code"] == "not_your_table"


@pytest.mark.parametrize("going", GOINGS)
def test_an_organiser_and_an_entrant_go_with_their_membership(client_of, family, ana, going):
    club, yaya, beto, _ = family
    club.memberships.create(user=ana)
    organiser = client_of(ana)
    organiser.user = ana
    tournament = tournaments.made(ana, [ana, beto.user], club=club.code)
    assert organiser.get(f"/tournaments/{tournament.code}/organise/").status_code == 200
    GOINGS[going](club, yaya, organiser)
    assert [entry.user for entry in tournament.players] == [beto.user]
    organiser.post(f"/tournaments/{tournament.code}/organise/cancel/")
    assert organiser.get(tournament.get_absolute_url()).status_code == 404
    assert Tournament.objects.get().is_open


def test_a_block_with_the_only_admin_keeps_a_player_out_and_quiet(client_of, ana, ivo, eva):
    club = founding.found(ana, "Primos")
    blocking.block(ana, ivo)
    assert "Only an admin" in client_of(ivo).get(club.link_path).text
    client_of(ivo).post(club.link_path)
    assert club.memberships.count() == 1
    club.memberships.create(user=eva, is_admin=True)
    client_of(ivo).post(club.link_path)
    asked = ["Ivo asks to join" in client_of(admin).get("/inbox/").text for admin in (ana, eva)]
    assert (asked, club.members.count()) == ([False, True], 2)


def test_an_applicants_page_follows_when_the_link_is_renewed(family):
    club, yaya, *_ = family
    first_link = Admission.objects.get(user=None).link_path
    yaya.post(f"/clubs/{club.code}/settings/", {"name": "Primos", "needs_approval": "on"})
    pepe = cast.visitor_at(club.link_path, "Pepe")
    part = f"{club.get_absolute_url()}?part"
    assert f'data-source="{part}"' in pepe.get(club.link_path).text
    yaya.post(f"/clubs/{club.code}/link/")
    deed(club, yaya, pepe.user, "let-in")
    assert "Standings" in pepe.get(part).text
    assert "no longer works" in Client().get(f"{club.link_path}?part").text
    assert Client().get(first_link).status_code == 410
