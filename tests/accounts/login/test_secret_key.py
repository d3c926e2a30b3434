"""With the old key among the fallbacks, a new `SECRET_KEY` logs nobody out."""

import pytest
from django.test import Client

from accounts import sanctions
from accounts.models.sanctions import FOR_GOOD
from chinchon_site.config import environment
from chinchon_site.people import person
from tests import cast
from tests.sockets.fixtures import call


@pytest.fixture
def change_key(settings):
    def changing():
        settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "new", [settings.SECRET_KEY]

    return changing


def user_with(session):
    (browser := Client()).cookies["sessionid"] = session
    return browser.get("/").context["user"]


@pytest.mark.parametrize("first", ["page", "socket"])
async def test_a_guest_keeps_their_cookie_also_when_the_old_key_is_gone(
    sockets, settings, change_key, first
):
    table, _, host, _ = await call(cast.family, "María", "Beto")
    session = host.cookies["sessionid"].value
    change_key()
    if first == "socket":
        socket = await sockets.knock(f"/ws/tables/{table.code}/", session=session)
        assert (await socket.receive())["you"] == 0
    else:
        await call(user_with, session)
    settings.SECRET_KEY_FALLBACKS = []
    assert await call(user_with, session) == host.user


def test_a_login_from_before_a_new_password_stays_ended(ana, change_key):
    session = cast.session_key(ana)
    ana.set_password("king of swords")
    ana.save()
    change_key()
    assert not user_with(session).is_authenticated


def test_a_deleted_accounts_ban_holds(ana, change_key):
    address = ana.email
    sanctions.impose(ana, "ban", "Cheating", FOR_GOOD)
    person.erase(ana)
    change_key()
    assert sanctions.is_address_banned(address)


def test_fallbacks_are_separated_by_commas_alone(monkeypatch):
    monkeypatch.setenv("SECRET_KEY_FALLBACKS", " a long phrase, $ec=ret ,")
    assert environment.secrets("SECRET_KEY_FALLBACKS") == ["a long phrase", "$ec=ret"]
