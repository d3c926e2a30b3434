from datetime import timedelta

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts.models import User
from chinchon_site.tasks import clean_up
from games.models import Table
from games.ranking import tally
from games.tables import seating
from lobby.moderation import actions
from tests import cast


@pytest.fixture
def guest(client, db):
    cache.clear()
    client.post("/practice/")
    return User.objects.get(is_guest=True)


def test_a_guest_is_sent_to_register_for_what_needs_an_account(client, guest, ana):
    table = seating.active_table(guest)
    assert ([seat.level for seat in table.seats.all()], table.rated, table.seconds) == (
        ["", "normal"],
        False,
        0,
    )
    public = cast.seated([ana], seat_count=2, rated=True)
    for path in (
        f"/tables/{public.code}/sit/",
        "/tables/new/",
        "/quick-play/",
        "/players/Ana/befriend/",
        "/accounts/email/",
    ):
        assert client.post(path, {"leave_other": ""}).url.startswith("/accounts/signup/"), path
    assert client.get("/players/", {"q": "guest"}).context["rows"] == []


@pytest.mark.parametrize("verification", ["optional", "mandatory"])
def test_a_guest_keeps_their_games_on_registering(client, guest, settings, verification):
    settings.ACCOUNT_EMAIL_VERIFICATION = verification
    fields = {"username": "Nova", "email": "n@example.com", "password1": cast.PASSWORD}
    client.post("/accounts/signup/", fields | {"password2": cast.PASSWORD})
    member = User.objects.get()
    assert (member.pk, member.username, member.is_member, member.seats.count()) == (
        guest.pk,
        "Nova",
        True,
        1,
    )
    assert ("_auth_user_id" in client.session) == (verification == "optional")


def test_a_member_is_sent_past_the_login_page(client_of, ana):
    assert client_of(ana).get("/accounts/login/?next=/rules/").url == "/rules/"


def test_new_guests_are_rate_limited(make_user, settings):
    settings.ACCOUNT_RATE_LIMITS = {"new_guest": "2/h/ip"}
    pages = [Client().post("/practice/", follow=True).text for _ in range(3)]
    assert ["Please register" in page for page in pages] == [False, False, True]


def test_old_guests_are_cleaned_up_with_their_games(guest, ana, time_machine):
    cast.get_up(guest)
    cast.finished(guest, computers=["easy"], rated=False)
    cast.get_up(guest)
    for days, users in ((13, 2), (2, 1)):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        clean_up()
        assert User.objects.count() == users
    assert not Table.objects.exists()


@pytest.mark.parametrize("sits_elsewhere", [False, True])
def test_a_guest_who_logs_in_keeps_their_games(client, guest, ana, sits_elsewhere):
    cast.get_up(guest)
    cast.resign(cast.playing([guest], computers=["easy"]), 0)
    running = cast.playing([guest], computers=["easy"])
    own = cast.seated([ana], seat_count=2) if sits_elsewhere else None
    tally.count_waiting()
    page = client.post("/accounts/login/", {"login": "Ana", "password": cast.PASSWORD}, follow=True)
    tally.count_waiting()
    assert "played as a guest are in your account" in page.text
    assert (seating.active_table(ana), User.objects.count()) == (own or running, 1)
    assert ana.statistics.counts["computer_games"] == 1
    assert bool(Table.objects.get(pk=running.pk).paused_at) == sits_elsewhere


def test_a_guest_who_logs_in_by_a_password_link_keeps_them_too(client, guest, ana):
    form = client.get(actions.password_path(ana), follow=True).request["PATH_INFO"]
    client.post(form, dict.fromkeys(("password1", "password2"), "seven of cups"))
    assert ana.seats.count() == 1


def test_a_request_from_before_a_login_does_not_undo_it(client, guest, ana):
    other_tab = Client()
    other_tab.cookies["sessionid"] = client.cookies["sessionid"].value
    client.post("/accounts/login/", {"login": "Ana", "password": cast.PASSWORD})
    assert "sessionid" not in other_tab.get("/inbox/").cookies
    assert client.post("/accounts/logout/").cookies["sessionid"].value == ""
