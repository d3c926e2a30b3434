from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from accounts import relations
from accounts.models import User
from chinchon_site.people import person
from chinchon_site.tasks import clean_up
from competitions.clubs import founding
from competitions.models import Club
from games.absences.standing_in import Remedy, apply_remedy
from games.models import Table
from games.tables import seating
from tests import cast
from tests.competitions.clubs.club_life import admins, deed, play, standings

pytestmark = pytest.mark.usefixtures("make_user")


def test_one_tap_keeps_the_group_with_its_game_and_its_rules(family):
    club, _, beto, _ = family
    first = Table.objects.get()
    assert beto.post(f"/tables/{first.code}/club/").url.startswith(club.get_absolute_url())
    assert standings(Client(), club.link_path) == [
        (1, "~Yaya", 1, 1),
        (2, "~Beto", 0, 1),
        (3, "~Luz", 0, 1),
    ]
    assert (Club.objects.count(), Table.objects.count(), User.objects.count()) == (1, 1, 3)
    beto.post(club.link_path)
    table = seating.active_table(beto.user)
    assert (table.rules, table.limit, table.seconds) == (first.rules, 50, 0)
    assert (table.rated, table.access, table.seat_count) == (False, "invited", 8)


def test_the_link_leads_to_the_waiting_table_and_its_rematches_count(family):
    club, yaya, beto, luz = family
    url = beto.post(club.link_path).url
    pepe = cast.visitor_at(club.link_path, "Pepe")
    assert pepe.get(club.link_path).url == beto.post(club.link_path).url == url
    table = seating.active_table(pepe.user)
    Table.objects.filter(pk=table.pk).update(seat_count=2)
    play(table, 0)
    url = pepe.post(f"{url}rematch/").url
    assert luz.post(club.link_path).url == beto.post(club.link_path).url == url
    rematch = seating.active_table(luz.user)
    assert (cast.names_at(rematch), rematch.seat_count) == (["~Beto", "~Pepe", "~Luz"], 3)
    play(rematch, 0, 2)
    assert standings(yaya, club.link_path)[:2] == [(1, "~Pepe", 2, 2), (2, "~Yaya", 1, 1)]
    assert len(yaya.get(club.get_absolute_url()).context["history"]) == 3


def test_beating_the_computer_gains_nothing(family):
    club, _, beto, _ = family
    beto.post(f"/clubs/{club.code}/rules/", {"seats": 2, "bots": 1})
    play(seating.active_table(beto.user), 1)
    assert (2, "~Beto", 0, 1) in standings(beto, club.link_path)


def test_a_host_who_has_gone_does_not_keep_the_club_waiting(family, time_machine):
    club, _, beto, luz = family
    beto.post(club.link_path)
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    luz.post(club.link_path)
    assert seating.active_table(beto.user).host == luz.user


def test_only_a_finished_private_game_is_kept_and_without_the_blocked(client_of, ana, ivo, eva):
    public = cast.finished(ana, ivo)
    private = cast.finished(ana, ivo, eva, access="invited")
    running = cast.playing([ana, ivo], access="invited")
    relations.block(eva, ana)
    for table, is_kept in ((public, False), (running, False), (private, True)):
        assert ("keep-group" in client_of(ana).get(f"/tables/{table.code}/club/").text) == is_kept
        client_of(ana).post(f"/tables/{table.code}/club/")
        assert Club.objects.exists() == is_kept
    assert {each.user for each in Club.objects.get().members} == {ana, ivo}


def test_those_who_act_at_once_get_one_club_and_one_table(race, ana, ivo, eva):
    table = Table.objects.get(pk=cast.finished(ana, ivo, eva, access="invited").pk)
    (club,) = set(race(*(partial(founding.keep_group, table, each) for each in (ana, ivo, eva))))
    sit = partial(cast.at_the_club, club)
    (table,) = set(race(*(partial(sit, each) for each in (ana, ivo, eva))))
    assert table.seats.count() == 3


def test_a_club_is_private_until_a_member_lists_it(client_of, family, ana, ivo):
    club, yaya, *_ = family
    settings = {"name": " Los  <i>Primos ", "is_listed": "on"}
    yaya.post(f"/clubs/{club.code}/settings/", settings)
    assert client_of(ivo).get(club.get_absolute_url()).status_code == 404
    assert "Primos" not in client_of(ivo).get("/clubs/").text
    client_of(ana).post(club.link_path, {"only_join": ""})
    deed(club, yaya, ana, "hand-on")
    assert admins(club) == {"Ana"}
    client_of(ana).post(f"/clubs/{club.code}/settings/", settings)
    assert "Los &lt;i&gt;Primos" in Client().get("/clubs/").text
    page = Client().get(club.get_absolute_url())
    assert ("~Yaya" in page.text, club.token in page.text) == (True, False)


def test_approval_keeps_a_newcomer_from_the_table_and_the_names(family):
    club, yaya, beto, _ = family
    yaya.post(f"/clubs/{club.code}/settings/", {"name": "Primos", "needs_approval": "on"})
    pepe = cast.visitor_at(club.link_path, "Pepe")
    assert "~Beto" not in pepe.get(club.link_path).text + Client().get(club.link_path).text
    assert "~Pepe asks to join Primos" in yaya.get("/inbox/").text
    deed(club, beto, pepe.user, "let-in")
    pepe.post(club.link_path)
    pepe.post(f"/clubs/{club.code}/rules/")
    assert seating.active_table(pepe.user) is None
    deed(club, yaya, pepe.user, "let-in")
    pepe.post(club.link_path)
    assert seating.active_table(pepe.user)


def test_an_admin_removes_somebody_and_renews_the_link(family):
    club, yaya, beto, luz = family
    for each in (luz, beto):
        each.post(club.link_path)
    deed(club, yaya, beto.user, "shut-out")
    beto.post(club.link_path)
    beto.post(f"/tables/{seating.active_table(luz.user).code}/sit/")
    assert seating.active_table(beto.user) is None
    assert "~Luz" not in beto.get(club.link_path).text
    luz.post(f"/clubs/{club.code}/link/")
    assert Client().get(club.link_path).status_code == 200
    yaya.post(f"/clubs/{club.code}/link/")
    assert Client().post(club.link_path, {"name": "Beto"}).status_code == 410
    assert Club.objects.get().link_path in luz.get(club.get_absolute_url()).text


def test_only_an_admin_changes_the_clubs_rules(family):
    club, yaya, beto, _ = family
    for client, limit in ((beto, 50), (yaya, 70)):
        client.post(f"/clubs/{club.code}/rules/", {"limit": 70, "seats": 4, "save": ""})
        assert Club.objects.get().table_options["limit"] == limit
    assert beto.get(f"/clubs/{club.code}/rules/").context["form"]["seats"].value() == 4
    beto.post(club.link_path)
    assert seating.active_table(beto.user).limit == 70


def test_a_club_always_has_an_admin_and_ends_with_its_last_member(family):
    club, yaya, beto, luz = family
    person.erase(yaya.user)
    assert admins(club) == {"~Beto"}
    for each in (beto, luz):
        each.post(f"/clubs/{club.code}/leave/")
    assert (Club.objects.count(), Table.objects.count()) == (0, 1)


def test_only_a_guest_who_is_the_last_admin_is_warned_of_losing_the_club(family):
    club, yaya, *_ = family
    others = club.memberships.exclude(user=yaya.user)
    for is_alone in (True, False):
        others.update(is_admin=not is_alone)
        assert ("Only this browser knows" in yaya.get(club.get_absolute_url()).text) == is_alone


def test_a_guest_who_logs_in_stays_in_the_club(family, ana):
    club, yaya, *_ = family
    yaya.post("/accounts/login/", {"login": "Ana", "password": cast.PASSWORD})
    assert (admins(club), standings(yaya, club.link_path)[0]) == ({"Ana"}, (1, "Ana", 1, 1))
    assert person.export(ana)["clubs"][0]["club__name"] == "Our table"


def test_guests_are_kept_while_the_club_plays(family, time_machine):
    for days, left in ((380, 3), (30, 0)):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        clean_up()
        assert User.objects.count() == left
    assert (Club.objects.count(), Table.objects.count()) == (0, 0)


def test_a_name_is_reported_and_moderated(act, client_of, moderator, ana):
    client_of(ana).post("/clubs/", {"name": "Rude <b>"})
    club = Club.objects.get()
    for _ in range(2):
        client_of(ana).post(f"/clubs/{club.code}/report/")
    page = client_of(moderator).get(f"/admin/competitions/club/{club.pk}/change/").text
    assert (club.reports.count(), "Rude <b>" in page, club.token in page) == (1, False, False)
    act("rename", club)
    act("unlist", club)
    settings = f"/clubs/{club.code}/settings/"
    assert "replaced that one" in client_of(ana).post(settings, {"name": "rude <B>"}).text
    client_of(ana).post(settings, {"name": "Kind", "is_listed": "on"})
    assert list(Club.objects.values_list("name", "is_listed")) == [("Kind", False)]
    act("dissolve", club)
    assert not Club.objects.exists()


def test_going_on_without_the_only_opponent_is_no_win(family, clock):
    club, _, beto, luz = family
    for each in (beto, luz):
        each.post(club.link_path)
    table = seating.active_table(luz.user)
    cast.begin(table)
    away = cast.state_of(table).turn
    clock.run(10)
    apply_remedy(table.pk, (luz, beto)[away].user, Remedy.GO_ON_WITHOUT, away, 1)
    assert cast.state_of(table).winner == 1 - away
    assert [row[2:] for row in standings(beto, club.link_path)] == [(1, 1), (0, 1), (0, 1)]
