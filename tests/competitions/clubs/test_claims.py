"""A club's guest comes back in another browser, with all that they had in the club."""

from django.test import Client

from competitions import sweep
from games.models import Admission, Claim, Table
from games.tables import seating
from tests import cast, tournaments
from tests.competitions.clubs.club_life import admins, play, standings


def claim(club, name):
    return cast.claim(club.link_path, name=name, claim="")


def test_a_seat_handed_back_at_a_clubs_table_brings_the_whole_club(clock, family, ana):
    club, yaya, beto, luz = family
    club.memberships.create(user=ana)
    cup = tournaments.started(ana, [yaya.user, beto.user, luz.user], club=club.code, stages=1)
    tournaments.play_to_the_end(cup)
    places = dict(cup.entries.values_list("user__guest_name", "place"))
    elsewhere = cast.finished(yaya.user, computers=["easy"], rated=False)
    cast.get_up(yaya.user)
    for each in (beto, yaya):
        each.post(club.link_path)
    play(table := seating.active_table(beto.user))
    clock.attend(table, beto.user)
    link = Admission.objects.get(user=None).link_path
    browser, answer = cast.claim(link, seat=table.seats.get(user=yaya.user).pk)
    beto.post(answer)
    sweep.sweep()
    assert seating.active_table(browser.user) == table
    assert standings(browser, club.get_absolute_url())[0] == (1, "~Yaya", 2, 2)
    assert (club.admins.get().user, club.members.count()) == (browser.user, 4)
    assert cup.entries.get(user=browser.user).place == places["Yaya"]
    assert (
        browser.user.seats.filter(table__meeting__tournament=cup).count()
        == cup.meetings.filter(results__entry__user=browser.user, table__isnull=False).count()
    )
    assert yaya.get(club.get_absolute_url()).status_code == 404
    assert [seat.table for seat in yaya.user.seats.all()] == [elsewhere]


def test_an_admin_confirms_a_name_that_is_typed_again(family):
    club, yaya, beto, luz = family
    assert "That is me" in Client().post(club.link_path, {"name": "beto"}).text
    browser, answer = claim(club, "beto")
    assert "have been asked whether you are ~Beto" in browser.get(club.get_absolute_url()).text
    for impostor in (luz, browser):
        impostor.post(answer)
    assert Claim.objects.exists()
    yaya.post(answer)
    assert standings(browser, club.link_path)[1:] == [(2, "~Beto", 0, 1), (3, "~Luz", 0, 1)]
    assert beto.get(club.get_absolute_url()).status_code == 404


def test_a_tables_host_confirms_a_plain_member_but_no_admin(clock, family):
    club, yaya, _, luz = family
    clock.run(3600, step=3600, sweeping=False)
    for each in (luz, yaya):
        each.post(club.link_path)
        clock.attend(Table.objects.latest("pk"), each.user)
    play(Table.objects.latest("pk"))
    answers = [claim(club, name)[1] for name in ("Yaya", "Beto")]
    assert [answer in luz.get("/inbox/").text for answer in answers] == [False, True]
    luz.post(answers[0])
    assert club.admins.get().user == yaya.user


def test_a_claim_does_not_take_the_place_of_a_guest_who_has_since_logged_in(family, ana):
    club, yaya, beto, _ = family
    browser, answer = claim(club, "Beto")
    cast.log_in(beto, "Ana")
    yaya.post(answer)
    assert (2, "Ana", 0, 1) in standings(yaya, club.link_path)
    assert not browser.user.memberships.exists()


def test_a_removal_from_the_club_holds_for_a_guest_who_logs_in_to_that_account(family, ana):
    club, yaya, beto, _ = family
    club.memberships.create(user=ana, state="refused")
    for each in (beto, yaya):
        each.post(club.link_path)
    cast.log_in(yaya, "Ana")
    assert (ana.memberships.get().state, admins(club)) == ("refused", {"~Beto"})
    assert seating.active_table(ana) is None
