import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import User
from tests import cast
from tests.accounts.login.test_registering import link_in, log_in, sign_up
from tests.services import free_port

TYPO = "x@exmaple.com"
WAITING = "/accounts/confirm-email/"


@pytest.fixture
def ana(ana):
    EmailAddress.objects.create(user=ana, email=ana.email, primary=True, verified=True)
    return ana


def change(client, address, password=cast.PASSWORD):
    fields = {"email": address, "password": password, "action_add": ""}
    return client.post("/accounts/email/", fields, follow=True).text


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True).text


def address_of(name):
    return User.objects.member(name).email


@pytest.mark.parametrize("verification", ["optional", "mandatory"])
def test_a_new_address_gets_the_password_link_only_where_nothing_can_be_confirmed(
    client_of, ana, settings, with_mail, mailoutbox, verification
):
    settings.ACCOUNT_EMAIL_VERIFICATION = verification
    change(client_of(ana), TYPO)
    ask_for_reset(TYPO)
    ask_for_reset(ana.email)
    links = [each.to for each in mailoutbox if "/reset/key/" in each.body]
    assert links == ([[ana.email]] if verification == "mandatory" else [[TYPO]])


@pytest.mark.parametrize("login", ["Ana", TYPO])
def test_only_the_accounts_owner_can_confirm_a_new_address(client_of, ana, ivo, with_mail, login):
    change(client_of(ana), TYPO)
    link = link_in(with_mail[-1])
    for stranger in (Client(), client_of(ivo)):
        assert "log in as Ana" in stranger.post(link, follow=True).text
    assert address_of("Ana") == ana.email
    owner = Client()
    page = owner.post(f"/accounts/login/?next={link}", {"login": login, "password": cast.PASSWORD})
    assert (page.url, address_of("Ana")) == (link, ana.email)
    owner.post(link)
    assert (address_of("Ana"), "_auth_user_id" in owner.session) == (TYPO, True)


def test_a_change_needs_the_password_and_tells_the_old_address(client_of, ana, with_mail):
    assert "not your password" in change(client_of(ana), TYPO, "a guess")
    assert (with_mail, EmailAddress.objects.count()) == ([], 1)
    assert f"sent an e-mail to {TYPO}" in change(client_of(ana), " X@Exmaple.com ")
    assert [(each.to, TYPO in each.body) for each in with_mail] == [
        ([ana.email], True),
        ([TYPO], False),
    ]


def test_a_cancelled_change_kills_its_link_and_can_be_made_again(client_of, ana, with_mail):
    browser = client_of(ana)
    change(browser, TYPO)
    first = link_in(with_mail[-1])
    browser.post("/accounts/email/", {"action_remove": ""})
    change(browser, TYPO)
    assert [browser.post(link).status_code for link in (first, link_in(with_mail[-1]))] == [
        404,
        302,
    ]


def test_an_address_typed_by_mistake_is_still_its_owners_to_register(client_of, ana, with_mail):
    change(client_of(ana), TYPO)
    owner = Client()
    sign_up(owner, "Owner", TYPO)
    owner.post(link_in(with_mail[-1]))
    assert (log_in(owner, TYPO), address_of("Ana")) == (True, ana.email)


def test_without_mail_a_change_holds_at_once_and_says_so(client_of, ana, ivo):
    assert "belongs to another account" in change(client_of(ivo), ana.email)
    assert "Your address is now new@example.com" in change(client_of(ana), "new@example.com")
    assert (log_in(Client(), "new@example.com"), log_in(Client(), ana.email)) == (True, False)


@pytest.mark.parametrize("way", ["on the page", "after logging in", "by registering again"])
def test_a_mistyped_address_is_shown_and_corrected(client, make_user, with_mail, way):
    client.post("/practice/")
    assert TYPO in client.get(sign_up(client, "Nova", TYPO).url).text
    wrong_link = link_in(with_mail[0])
    if way == "after logging in":
        client = Client()
        assert not log_in(client, "Nova")
    if way == "by registering again":
        sign_up(client, "nova", "x@example.com")
    else:
        client.post(WAITING, {"email": "x@example.com"})
    assert Client().post(wrong_link).status_code == 404
    assert with_mail[-1].to == ["x@example.com"]
    client.post(link_in(with_mail[-1]))
    assert ("_auth_user_id" in client.session, User.objects.get().seats.count()) == (True, 1)


def test_nobody_else_corrects_it(client, make_user, with_mail):
    sign_up(client, "Nova", TYPO)
    stranger, other = Client(), dict.fromkeys(("password1", "password2"), "seven of cups")
    page = stranger.post("/accounts/signup/", {"username": "Nova", "email": "a@b.hr", **other})
    assert "already has this nickname" in page.text
    stranger.post(WAITING, {"email": "a@b.hr"})
    assert address_of("Nova") == TYPO


def test_the_page_does_not_give_away_that_an_address_is_taken(ana, with_mail):
    def page_after(name, address):
        client = Client()
        page = client.get(sign_up(client, name, address).url)
        return (
            page.context["address"] == address,
            page.context["is_known"],
            "have sent" in page.text,
        )

    assert page_after("One", ana.email) == page_after("Other", TYPO) == (True, True, True)


def test_an_admins_correction_is_where_the_link_goes(client, client_of, make_user, with_mail):
    sign_up(client, "Nova", TYPO)
    boss = client_of(make_user("Boss", is_staff=True, is_superuser=True))
    page = f"/admin/accounts/user/{User.objects.member('Nova').pk}/change/"
    boss.post(page, {"email": "x@example.com"})
    log_in(Client(), "Nova")
    assert [each.to for each in with_mail] == [[TYPO], ["x@example.com"]]


def test_a_page_says_sent_only_if_it_was(client, make_user, settings, with_mail):
    def said():
        page = client.get(WAITING).text
        return [each for each in ("have sent", "could not send", "No new e-mail") if each in page]

    working, settings.EMAIL_PORT = settings.EMAIL_BACKEND, free_port()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    sign_up(client, "Nova")
    assert said() == ["could not send"]
    assert "have sent" not in ask_for_reset("new@example.com")
    settings.EMAIL_BACKEND = working
    for expected in ("have sent", "No new e-mail"):
        log_in(client, "Nova")
        assert (said(), len(with_mail)) == ([expected], 1)


def test_one_address_cannot_be_flooded_with_links(client, make_user, with_mail):
    sign_up(client, "Nova", TYPO)
    for address in ("a@example.com", TYPO) * 7:
        page = client.post(WAITING, {"email": address}, follow=True).text
    assert ("Too many e-mails" in page, sum(each.to == [TYPO] for each in with_mail)) == (True, 6)
    sign_up(Client(REMOTE_ADDR="127.0.0.2"), "Owner", TYPO)
    assert "Owner" in with_mail[-1].body


def test_one_visitor_mails_only_so_many_strangers(client, make_user, settings, with_mail):
    sign_up(client, "Nova", TYPO)
    # Each correction is a request of its own, and a minute allows 120.
    for number in range(settings.CHINCHON_ADDRESS_LINKS_AN_HOUR + 1):
        client.post(WAITING, {"email": f"{number}@example.com"})
    assert len(with_mail) == settings.CHINCHON_ADDRESS_LINKS_AN_HOUR


def test_a_reset_mails_no_stranger_and_does_not_say_who_is_one(ana, with_mail):
    def answer_to(address):
        page = Client().post("/accounts/password/reset/", {"email": address}, follow=True)
        return re.sub(r'value="[^"]*"', "", page.text), list(page.client.cookies)

    assert answer_to("stranger@example.com") == answer_to(ana.email)
    assert [each.to for each in with_mail] == [[ana.email]]


def test_without_mail_a_reset_says_whom_to_ask_and_registering_says_welcome(client, ana):
    for page in (client.get("/accounts/password/reset/").text, ask_for_reset(ana.email)):
        assert ("Ask the person who runs it" in page, "have sent" in page) == (True, False)
    assert "Welcome, Nova" in client.get(sign_up(client, "Nova").url).text
