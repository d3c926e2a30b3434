"""Somebody on their way to a page arrives there."""

import html
import re

import pytest
from django.test import Client

from accounts.models import User
from games.tables import invitees
from tests import cast
from tests.accounts.login.test_registering import link_in, log_in, sign_up


@pytest.fixture
def link(ana):
    table = cast.seated([ana], seat_count=2, access="invited")
    return f"/join/{invitees.make_link(table).token}/"


def follow(client, page, words):
    return client.get(html.unescape(re.search(f'href="([^"]+)">{words}<', page.text)[1]))


def hidden_next(page):
    """Of the page's first form, and of its last, which switches the language."""
    found = re.findall(r'name="next" value="([^"]+)', page.text)
    return html.unescape(found[0]), html.unescape(found[-1])


def newcomer(name, **more):
    passwords = dict.fromkeys(("password1", "password2"), cast.PASSWORD)
    return {"username": name, "email": "n@example.com", **passwords, **more}


def test_through_the_headers_log_in_and_then_register(client, link):
    form = follow(client, follow(client, client.get(link), "Log in"), "Register")
    end = client.post("/accounts/signup/", newcomer("Nova", next=hidden_next(form)[0]), follow=True)
    assert (end.request["PATH_INFO"], "data-submit-at-once" in end.text) == (link, True)


def test_through_an_error_and_a_change_of_language(client, link):
    refused = client.post("/accounts/signup/", newcomer("Ana", next=link))
    form = client.post(
        "/language/", {"language": "es", "next": hidden_next(refused)[1]}, follow=True
    )
    assert client.post("/accounts/signup/", newcomer("Nova", next=hidden_next(form)[0])).url == link
    assert User.objects.member("Nova").language == "es"


def test_through_a_forgotten_password_and_another_browser(client, link, ivo, with_mail):
    ivo.emailaddress_set.create(email=ivo.email, primary=True, verified=True)
    form = follow(client, follow(client, client.get(link), "Log in"), r"Forgot your password\?")
    client.post("/accounts/password/reset/", {"email": ivo.email, "next": hidden_next(form)[0]})
    other = Client()
    new = dict.fromkeys(("password1", "password2"), "seven of cups")
    assert other.post(other.get(link_in(with_mail[0])).url, new).url == link


def test_the_language_can_be_changed_on_the_offer_to_leave_a_table(client_of, ana, ivo):
    cast.playing([ana, ivo])
    offer = client_of(ana).post("/quick-play/", headers={"referer": "http://testserver/rules/"})
    assert hidden_next(offer)[1] == "http://testserver/rules/"


def test_a_language_chosen_before_logging_in_is_kept_unless_the_account_has_one(client, ana):
    for chosen in ("es", "hr"):
        (browser := Client()).post("/language/", {"language": chosen})
        log_in(browser, "Ana")
        assert User.objects.get().language == "es"


def test_a_link_leads_its_players_to_the_table_for_good(client, client_of, clock, link, ana, ivo):
    address = client_of(ivo).post(link).url
    client_of(ana).post(f"{address}link/", {"withdraw": ""})
    for user in (ana, ivo):
        clock.attend(ivo.seats.get().table, user)
    assert [client_of(user).get(link).url for user in (ana, ivo)] == [address] * 2
    login = follow(client, client.get(link), "Log in")
    assert hidden_next(login)[0] == link


def test_a_link_offers_no_seat_that_would_be_refused(client, client_of, link, ana, ivo, eva):
    client_of(ana).post("/players/Eva/block/")
    assert "there is a block" in client_of(eva).get(link).text
    sign_up(newcomer := Client(), "Nova")
    newcomer.post(link)
    assert all("The table is full" in each.get(link).text for each in (client, client_of(ivo)))
