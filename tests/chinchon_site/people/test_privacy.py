from datetime import timedelta
from io import StringIO

import httpx
import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.models.sanctions import FOR_GOOD
from chinchon_site.tasks import clean_up
from games.live import chat
from games.models import ChatLine
from games.ranking import tally
from lobby.moderation import actions
from tests import cast
from tests.servers import Site


def delete(client):
    return client.post("/accounts/delete/", {"proof": cast.PASSWORD})


def sign_up(email):
    fields = {"username": "Again", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    return Client().post("/accounts/signup/", fields | {"email": email})


def test_the_download_has_ones_own_data_and_nothing_of_a_running_game(client_of, ana, ivo):
    cast.befriend(ana, ivo)
    done, running = cast.finished(ana, ivo), cast.playing([ana, ivo])
    chat.say(done.pk, ana, "=1+1 <b>")
    page = client_of(ana).get("/accounts/data.json")
    data = page.json()
    assert (data["profile"]["email"], data["chat"][0]["text"]) == (ana.email, "=1+1 <b>")
    assert [game["table__code"] for game in data["games"]] == [done.code]
    assert not any(secret in page.text for secret in (ivo.email, running.secret, ana.password))


def test_deleting_an_account_leaves_the_opponents_games_whole(client_of, ana, ivo):
    table = cast.finished(ivo, ana)
    chat.say(table.pk, ana, "bye")
    client_of(ana).post("/players/Ivo/report/", {"reason": "other", "table": table.code})
    running = cast.playing([ana, ivo])
    assert "not your password" in client_of(ana).post("/accounts/delete/", {"proof": "x"}).text
    delete(client_of(ana))
    tally.count_waiting()
    before = client_of(ivo).get("/players/Ivo/")
    call_command("rebuild_rankings", stdout=StringIO())
    after = client_of(ivo).get("/players/Ivo/")
    assert before.context["counts"] == after.context["counts"]
    assert [seat.table for seat in after.context["history"]] == [running, table]
    assert (f"anon#{ana.pk}" in after.text, "Ana" in after.text) == (True, False)
    assert (User.objects.get(pk=ana.pk).email, ChatLine.objects.count()) == ("", 0)
    assert (ivo.reports.get().chat_copy, ivo.reports.get().reporter) == ([], None)
    assert sign_up(ana.email).status_code == 302


def test_a_ban_is_not_shed_by_deleting_the_account(client_of, ana):
    browser = client_of(ana)
    actions.ban(ana, "Cheating", FOR_GOOD)
    delete(browser)
    assert not User.objects.named("Ana").exists()
    assert "is banned" in sign_up(ana.email.upper().replace("@", "+new@")).text


def test_old_chat_is_deleted(ana, time_machine):
    table = cast.seated([ana], seat_count=2)
    for text in ("old", "new"):
        chat.say(table.pk, ana, text)
        time_machine.move_to(timezone.now() + timedelta(days=16))
    clean_up()
    assert ChatLine.objects.get().text == "new"


@pytest.mark.parametrize(("policy", "accounts"), [("open", 1), ("invitation", 0), ("closed", 0)])
def test_sign_up_can_be_closed(make_user, settings, policy, accounts):
    settings.CHINCHON_SIGNUP = policy
    sign_up("new@example.com")
    assert User.objects.count() == accounts


@pytest.mark.real_parts
def test_a_setting_switches_social_login_on(tmp_path):
    with Site(tmp_path, SOCIAL_LOGIN='{"dummy": {}}') as site:
        site.serve()
        with httpx.Client(base_url=site.url, follow_redirects=True, trust_env=False) as browser:

            def post(address, **fields):
                token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
                return browser.post(address, data=token | fields)

            assert "Dummy" in browser.get("/accounts/login/").text
            assert "/tables/" in post("/practice/").url.path
            form = post(post("/accounts/dummy/login/").url, id=7, email="nova@example.com")
            assert "Odjava" in post(form.url, username=" Nova ", email="nova@example.com").text
            assert browser.get("/players/Nova/").status_code == 200
