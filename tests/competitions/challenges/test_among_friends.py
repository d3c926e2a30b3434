from datetime import timedelta
from functools import partial

import pytest
from django.test import Client

from accounts import relations
from accounts.models import User
from competitions.challenges import making, playing
from competitions.models import Challenge
from tests import cast
from tests.clock import Clock
from tests.competitions.attempts import board, fix_deals, play_out, played, table_at, todays

AS_JSON = {"headers": {"Accept": "application/json"}}


@pytest.fixture
def challenge(ana):
    return fix_deals(making.among_friends(ana, "standard"))


def test_each_challenge_has_fresh_deals_under_its_preset(client_of, ana):
    browser = client_of(ana)
    plain = table_at(browser.post(browser.post("/challenges/new/").url))
    conga = table_at(browser.post(browser.post("/challenges/new/", {"preset": " Conga "}).url))
    assert [(each.preset, each.rounds) for each in (plain, conga)] == [
        ("standard", 5),
        ("conga", 5),
    ]
    assert plain.secret != conga.secret
    assert len(browser.get("/challenges/new/").context["challenges"]) == 2


def test_bad_input_makes_neither_a_challenge_nor_a_guest(client):
    for fields in ({"preset": "poker"}, {"name": "!!"}, {"name": ""}):
        page = client.post("/challenges/new/", fields)
        assert (page.status_code, list(page.context["form"].errors)) == (400, list(fields))
    assert (Challenge.objects.count(), User.objects.count()) == (0, 0)


def test_a_days_code_is_no_link(client):
    assert client.post(f"/challenges/{todays().code}/").status_code == 404


def test_guests_are_on_the_board_and_those_who_finished_compare(challenge, client_of, ana):
    path, own = challenge.get_absolute_url(), played(challenge, ana)
    beto = cast.visitor_at(path, "Beto")
    assert "name" in Client().post(path, {"name": "beto"}).context["form"].errors
    page = beto.get(path)
    assert ('id="comparison"' in page.text, own.code in page.text) == (False, False)
    assert [each.user for each in client_of(ana).get(path).context["unfinished"]] == [beto.user]
    play_out(table_at(beto.post(path)), "expert")
    assert board(Client(), path) == [(1, "~Beto", "played"), (2, "Ana", "played")]
    page = beto.get(path)
    assert ('id="comparison"' in page.text, own.code in page.text) == (True, True)
    relations.block(ana, beto.user)
    assert own.code not in beto.get(path).text


def test_the_link_is_open_for_a_week_and_an_idle_game_waits(
    challenge, time_machine, client_of, ana, ivo, eva
):
    path, idle = challenge.get_absolute_url(), playing.play(challenge, ana)
    time_machine.shift(timedelta(days=7, minutes=-5))
    Clock(time_machine).run(200, step=2)
    late = table_at(client_of(ivo).post(path))
    time_machine.shift(timedelta(minutes=30))
    assert client_of(eva).post(path, **AS_JSON).json()["code"] == "challenge_closed"
    assert Client().post(path, {"name": "Beto"}, **AS_JSON).json()["code"] == "challenge_closed"
    assert not User.objects.filter(is_guest=True).exists()
    assert 'id="play"' not in client_of(eva).get(path).text
    play_out(idle), play_out(late)
    assert board(Client(), path) == [(1, "Ana", "played"), (1, "Ivo", "played")]


def test_somebody_whom_its_maker_blocks_cannot_play(challenge, client_of, ana, ivo):
    relations.block(ana, ivo)
    page = client_of(ivo).post(challenge.get_absolute_url(), **AS_JSON)
    assert page.json()["code"] == "not_your_challenge"


@pytest.mark.parametrize(("policy", "may_play"), [("invitation", True), ("closed", False)])
def test_the_link_admits_newcomers_as_other_links_do(challenge, settings, policy, may_play):
    settings.CHINCHON_SIGNUP = policy
    assert Client().post("/challenges/new/").url.startswith("/accounts/login/")
    page = Client().post(challenge.get_absolute_url(), {"name": "Beto"})
    assert page.url.startswith("/tables/" if may_play else "/accounts/login/")


def test_the_limit_on_making_them_holds_in_a_race(race, settings, time_machine, ana):
    settings.CHINCHON_CHALLENGES_A_DAY = 2
    make = partial(making.among_friends, ana, "standard")
    assert race(*[make] * 5).count("too_many_challenges") == 3
    time_machine.shift(timedelta(days=1))
    assert make().is_open
