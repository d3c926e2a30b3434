"""Guests who register or log in, and players who are deleted or forgotten."""

from datetime import timedelta
from functools import partial

import pytest
from django.test import Client

from accounts.models import User
from accounts.models.sanctions import FOR_GOOD
from chinchon_site.people import person
from chinchon_site.tasks import clean_up
from competitions import sweep
from competitions.challenges import making, playing
from competitions.models import Challenge, Entry
from games.models import DealSet, Table
from lobby.moderation import actions
from tests import cast
from tests.competitions.attempts import board, play_out, played, resigned, table_at, todays


@pytest.fixture
def guest():
    """A visitor's browser, with the `table` of today's challenge."""
    todays()
    browser = Client()
    browser.table = table_at(browser.post("/daily/"))
    return browser


def log_in(browser, name):
    page = browser.post("/accounts/login/", {"login": name, "password": cast.PASSWORD})
    assert page.status_code == 302


def test_a_guest_joins_the_board_by_registering(guest, client, ivo):
    played(todays(), ivo, "expert")
    play_out(guest.table)
    sweep.read_finished_games()
    page = guest.get("/daily/")
    assert (page.context["place"], 'id="join-the-board"' in page.text) == (2, True)
    assert board(client) == [(1, "Ivo", "played")]
    passwords = dict.fromkeys(("password1", "password2"), cast.PASSWORD)
    guest.post("/accounts/signup/", {"username": "Beto", "email": "b@example.com", **passwords})
    assert board(client) == [(1, "Ivo", "played"), (2, "Beto", "played")]


@pytest.mark.parametrize("has_finished", [True, False])
def test_a_guests_attempt_becomes_that_of_an_account_without_one(guest, ana, has_finished):
    if has_finished:
        play_out(guest.table)
        assert board(guest) == []
    log_in(guest, "Ana")
    assert table_at(guest.post("/daily/")) == guest.table
    assert guest.table.seats.get(user=ana).aside
    play_out(guest.table)
    assert board(guest) == [(1, "Ana", "played")]


@pytest.mark.parametrize("has_finished", [True, False])
def test_a_guest_gives_no_second_entry_to_an_account_that_has_played(guest, ana, has_finished):
    own = resigned(todays(), ana)
    if has_finished:
        play_out(guest.table)
    log_in(guest, "Ana")
    assert board(guest) == [(1, "Ana", "resigned")]
    assert [seat.table for seat in ana.seats.all()] == [own] == [Entry.objects.get().table]
    assert cast.state_of(guest.table).phase == "over"


def test_nor_a_look_at_the_cards_that_the_account_is_still_playing(guest, ana):
    playing.play(todays(), ana)
    play_out(guest.table)
    log_in(guest, "Ana")
    assert guest.get(f"/tables/{guest.table.code}/replay.json").status_code == 403


def test_logging_in_while_the_account_begins_gives_one_attempt(race, make_user):
    challenge = todays()
    for number in range(5):
        member, visitor = make_user(f"Ana{number}"), make_user(f"G#{number}", is_guest=True)
        playing.play(challenge, visitor)
        race(partial(cast.log_in_as, visitor, member), partial(playing.play, challenge, member))
        assert member.seats.get().table == member.challenge_entries.get().table


def test_the_export_has_the_results_and_deletion_takes_them_off_the_board(client_of, ana, ivo):
    challenge, own = todays(), making.among_friends(ivo, "conga")
    sheet = cast.state_of(played(challenge, ivo, "expert")).sheet
    played(challenge, ana), playing.play(own, ivo)
    data = client_of(ivo).get("/accounts/data.json").json()
    assert [(each["outcome"], each["round_margins"]) for each in data["challenges"]] == [
        ("played", [expert - player for player, expert in sheet]),
        ("", []),
    ]
    assert [each["code"] for each in data["challenges_made"]] == [own.code]
    person.erase(ivo)
    browser = client_of(ana)
    assert board(browser) == [(1, "Ana", "played")]
    assert browser.get("/daily/board.json").json()["total"] == Entry.objects.count() == 1
    assert browser.get(own.get_absolute_url()).context["challenge"].creator is None


def test_a_ban_or_a_moderators_abort_ends_the_attempt(client, ana, ivo):
    challenge = todays()
    playing.play(challenge, ana)
    actions.ban(ana, "Cheating", FOR_GOOD)
    actions.abort(playing.play(challenge, ivo))
    assert board(client) == [(1, "Ivo", "unfinished")]


def test_forgotten_guests_leave_nothing_behind(time_machine, guest):
    path = guest.post("/challenges/new/", {"name": "Beto"}).url
    for table in (guest.table, table_at(guest.post(path))):
        cast.resign(table, 0)
    assert board(guest, path) == [(1, "~Beto", "resigned")]
    time_machine.shift(timedelta(days=15))
    clean_up()
    assert (User.objects.count(), Table.objects.count(), Entry.objects.count()) == (0, 0, 0)
    assert Challenge.objects.get().day
    assert DealSet.objects.count() == 1
