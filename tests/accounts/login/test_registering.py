import re
from urllib.parse import quote

import pytest
from django.test import Client

from accounts.models import User
from tests import cast
from tests.services import free_port


def sign_up(client, nickname, email="new@example.com", path="/accounts/signup/"):
    fields = {"username": nickname, "email": email}
    return client.post(path, fields | {"password1": cast.PASSWORD, "password2": cast.PASSWORD})


def log_in(client, login, password=cast.PASSWORD):
    client.post("/accounts/login/", {"login": login, "password": password})
    return "_auth_user_id" in client.session


def link_in(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


@pytest.mark.parametrize("typed", [" Željko ", "ŽELJKO", "Z\u030celjko", "željko", "Ž\uff45ljko"])
def test_every_way_of_typing_a_nickname_is_the_same_nickname(make_user, typed):
    make_user("Željko")
    assert log_in(Client(), typed)
    assert "already has this nickname" in sign_up(Client(), typed).text
    assert Client().get(f"/players/{typed}/card/").status_code == 200


@pytest.mark.parametrize(
    ("nickname", "cause"),
    [
        ("ab", "3 to 20"),
        ("a" * 21, "3 to 20"),
        ("<b>Ana</b>", "only letters"),
        ("=1+1", "only letters"),
        ("Ana\u202eavi", "only letters"),
        ("Ana Ivo", "only letters"),
        ("\u3164\u3164\u3164", "only letters"),
        ("An\u0430", "one script"),
        ("...", "a letter or a digit"),
    ],
)
def test_a_bad_nickname_is_refused_with_its_cause(client, make_user, nickname, cause):
    page = sign_up(client, nickname)
    assert cause in page.context["form"].errors["username"][0]
    assert "<b>Ana" not in page.text
    assert 'value="new@example.com"' in page.text


@pytest.mark.parametrize("nickname", ["Đuro_7", "Íñigo.M", "Жељко", "さくら桜", "प्रिया"])
def test_a_nickname_may_be_in_any_one_script(client, make_user, nickname):
    sign_up(client, f" {nickname} ")
    assert User.objects.get().username == nickname


def test_two_who_register_one_nickname_at_once_get_one_account(race, make_user):
    pages = race(
        *(lambda n=n: sign_up(Client(), n, f"{len(n)}@example.com") for n in ("Ana", "ANA "))
    )
    assert User.objects.count() == 1
    assert all(page.status_code in (200, 302) for page in pages)


def test_logging_in_by_e_mail_and_out_again(client, ana):
    assert not log_in(client, ana.email, "wrong")
    assert log_in(client, f" {ana.email.upper()} ")
    client.post("/accounts/logout/")
    assert "_auth_user_id" not in client.session


def test_verification_is_optional_without_a_mail_server(client, make_user):
    sign_up(client, "Ana")
    assert "_auth_user_id" in client.session


def test_with_a_mail_server_the_mailed_link_logs_in_and_leads_back(
    client, ana, with_mail, mailoutbox
):
    table = cast.seated([ana], seat_count=2)
    sign_up(client, "Ivo", path=f"/accounts/signup/?next={table.get_absolute_url()}")
    assert "_auth_user_id" not in client.session
    assert client.post(link_in(mailoutbox[0])).url == table.get_absolute_url()
    assert "_auth_user_id" in client.session


def test_a_mail_server_that_is_down_is_named_and_the_account_is_kept(
    client, make_user, settings, with_mail
):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "could not send" in client.get(sign_up(client, "Ana").url).text
    assert User.objects.named("Ana").exists()


def test_resetting_and_changing_a_password(client, ana, mailoutbox):
    client.post("/accounts/password/reset/", {"email": ana.email})
    form = client.get(link_in(mailoutbox[0])).url
    client.post(form, {"password1": "seven of cups", "password2": "seven of cups"})
    assert log_in(Client(), "Ana", "seven of cups")

    change = {"oldpassword": "seven of cups", "password1": "king of swords"}
    client.post("/accounts/password/change/", change | {"password2": "king of swords"})
    assert log_in(Client(), "Ana", "king of swords")


def test_guessing_is_limited_however_the_nickname_is_typed(client, ana):
    for typed in ("Ana", "ANA", " ana", "\uff21na", "aNa"):
        log_in(client, typed, "wrong")
    assert not log_in(client, "Ana")


def test_the_admin_logs_in_through_the_same_limited_page(client, db):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")


@pytest.mark.parametrize("address", ["abc", "/\0", "//evil.example/"])
def test_an_odd_way_back_is_no_server_error(client_of, ana, ivo, address):
    pages = [
        client_of(ana).get("/accounts/login/", {"next": address}),
        client_of(ana).post("/players/Ivo/befriend/", headers={"referer": address}),
        client_of(ana).post("/players/Ana/befriend/", headers={"referer": address}),
        sign_up(Client(), "Nova", path=f"/accounts/signup/?next={quote(address)}"),
    ]
    assert [(page.status_code, "evil" in page.url) for page in pages] == [(302, False)] * 4
