"""An address that was only typed claims nothing."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import sanctions
from accounts.addresses.unconfirmed import TIME_TO_CONFIRM
from accounts.models import User
from accounts.models.sanctions import FOR_GOOD
from chinchon_site.people import person
from chinchon_site.tasks import clean_up
from tests import cast
from tests.accounts.addresses.test_addresses import ask_for_reset, change
from tests.accounts.login.test_registering import link_in, log_in, sign_up

ADDRESS = "owner@example.com"

pytestmark = pytest.mark.usefixtures("make_user")


def logged_in_as(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id", 0)).first()


def link_for(name, sent):
    return link_in(next(each for each in reversed(sent) if name in each.body))


@pytest.mark.parametrize("order", [("Squatter", "Owner"), ("Owner", "Squatter")])
def test_its_owner_gets_an_account_of_their_own_and_never_the_other(with_mail, order):
    browsers = {name: Client() for name in order}
    for name in order:
        sign_up(browsers[name], name, ADDRESS)
    owner, wrong_link = browsers["Owner"], link_for("Squatter", with_mail)
    ask_for_reset(ADDRESS)
    assert len(with_mail) == 2
    assert "log in as Squatter" in owner.post(wrong_link, follow=True).text
    owner.post(link_for("Owner", with_mail))
    assert (logged_in_as(owner).username, User.objects.member("Squatter").email) == ("Owner", "")
    assert browsers["Squatter"].post(wrong_link).status_code == 404
    assert "Another account has" in browsers["Squatter"].get("/accounts/confirm-email/").text
    assert not log_in(Client(), "Squatter")


def test_the_owner_can_confirm_in_another_browser_and_arrives_where_they_were_going(with_mail):
    sign_up(Client(), "Squatter", ADDRESS)
    sign_up(Client(), "Owner", ADDRESS, path="/accounts/signup/?next=/rules/")
    phone, link = Client(), link_for("Owner", with_mail)
    proof = {"login": "Owner", "password": cast.PASSWORD}
    assert phone.post(f"/accounts/login/?next={link}", proof).url == link
    assert (phone.post(link).url, logged_in_as(phone).username) == ("/rules/", "Owner")


def test_without_mail_the_owner_registers_too_and_logs_in_by_the_address():
    User.objects.create_user("Squatter", ADDRESS, "another password")
    sign_up(Client(), "Owner", ADDRESS)
    assert log_in(browser := Client(), ADDRESS)
    assert logged_in_as(browser).username == "Owner"


def test_an_address_that_many_accounts_name_is_no_way_to_log_in(client):
    for number in range(4):
        sign_up(Client(), f"Ana{number}", ADDRESS)
    page = client.post("/accounts/login/", {"login": ADDRESS, "password": cast.PASSWORD})
    assert ("Log in with your nickname" in page.text, log_in(client, "Ana3")) == (True, True)


def test_a_deleted_account_leaves_no_ban_on_an_address_that_it_only_typed(
    client_of, ana, with_mail
):
    change(client_of(ana), ADDRESS)
    sanctions.impose(ana, "ban", "Cheating", FOR_GOOD)
    person.erase(ana)
    assert sign_up(Client(), "Owner", ADDRESS).status_code == 302


def test_an_unconfirmed_account_expires_and_a_guests_games_stay(time_machine, settings, with_mail):
    table, _, guest, _ = cast.family_playing("María", "Beto")
    cast.resign(table, 1)
    for name, browser in (("Maria", guest), ("Nova", Client()), ("Sure", sure := Client())):
        sign_up(browser, name, f"{name}@example.com")
    Client().post(link_for("Sure", with_mail))
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    sign_up(Client(), "Earlier", "earlier@example.com")
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"

    def members_after(time):
        time_machine.move_to(timezone.now() + time)
        clean_up()
        return sorted(User.objects.members().values_list("username", flat=True))

    assert len(members_after(TIME_TO_CONFIRM - timedelta(hours=1))) == 4
    assert members_after(timedelta(hours=2)) == ["Earlier", "Sure"]
    assert (cast.names_at(table), log_in(sure, "Sure")) == (["~Maria", "~Beto"], True)
    assert sign_up(Client(), "Nova", "Nova@example.com").status_code == 302
