import logging
import pickle
import re
from unittest.mock import patch

import pytest
from django.core.cache import cache
from django.test import Client

from accounts import bots, sanctions
from accounts.models import User
from accounts.models.sanctions import FOR_GOOD
from chinchon_site.config.logs import DiscreetFormatter
from chinchon_site.people import person
from tests import cast
from tests.safety.scene import Scene, routes
from tests.sockets.fixtures import call

JSON = {"HTTP_ACCEPT": "application/json"}


def status_with(token):
    return cast.with_token(token).get("/bots/me.json").status_code


def test_a_token_is_shown_once_and_stored_only_as_a_hash(client_of, ana):
    owner = client_of(ana)
    token = owner.post("/bots/new/", {"name": " Botko "}, **JSON).json()["token"]
    assert cast.with_token(token).get("/bots/me.json").json()["name"] == "Botko"
    secret, stored = token.partition("-")[2], User.objects.get(owner=ana)
    assert not stored.has_usable_password()
    record = logging.makeLogRecord({"msg": f"Authorization: Bearer {token}"})
    exported = owner.get("/accounts/data.json")
    for text in (stored.password, owner.get("/bots/").text, DiscreetFormatter().format(record)):
        assert secret not in text
    assert stored.password[1:] not in exported.text
    assert [each["username"] for each in exported.json()["bots"]] == ["Botko"]
    assert (
        Client().post("/accounts/login/", {"login": "Botko", "password": token}).status_code == 200
    )


def test_a_form_that_is_sent_twice_makes_one_bot_and_shows_its_token_both_times(client_of, ana):
    owner = client_of(ana)
    owner.get("/bots/")
    with patch("chinchon_site.doubled_forms.cache", wraps=cache) as watched:
        pages = [owner.post("/bots/new/", {"name": "Botko", "once": "a"}) for _ in range(2)]
    (token,) = {re.search(r"bot\d+-\w+", page.text)[0] for page in pages}
    assert status_with(token) == 200
    assert "no-store" in pages[0]["Cache-Control"]
    assert token.encode() not in pickle.dumps(watched.set.call_args.args)


def test_a_bad_name_and_one_bot_too_many_are_refused_with_their_cause(client_of, ana, settings):
    settings.CHINCHON_BOTS_A_MEMBER = 1
    owner = client_of(ana)
    for name, status in (("ANA", 400), ("a b", 400), ("One", 200), ("Two", 409)):
        assert owner.post("/bots/new/", {"name": name}, **JSON).status_code == status
    assert "Make a bot" not in owner.get("/bots/", HTTP_ACCEPT_LANGUAGE="en").text
    owner.post(f"/bots/{ana.bots.get().pk}/delete/")
    assert owner.post("/bots/new/", {"name": "One"}, **JSON).status_code == 200


def test_a_wrong_token_gets_401_whoever_is_logged_in(client_of, ana):
    bot, token = bots.make(ana, "Botko")
    for wrong in ("", "x", token[:-1], token.replace(f"bot{bot.pk}", f"bot{ana.pk}"), "bot9" * 30):
        page = client_of(ana).get("/", HTTP_AUTHORIZATION=f"Bearer {wrong}")
        assert (page.status_code, page["WWW-Authenticate"]) == (401, "Bearer")
    assert Client().get("/bots/me.json", HTTP_AUTHORIZATION=f"bearer  {token} ").status_code == 200


@pytest.mark.exhaustive
def test_a_token_opens_only_the_addresses_for_playing(make_user):
    scene = Scene(make_user)
    bot = cast.with_token(bots.make(scene.users["moderator"], "Botko")[1])
    answers = {route: bot.post(scene.address(route)) for route in routes()}
    opened = {route for route, page in answers.items() if b"not_for_bots" not in page.content}
    at_a_table = (
        "",
        "sit/",
        "start/",
        "leave/",
        "rematch/",
        "resume/",
        "missed.json",
        "record.json",
    )
    assert opened == {
        *("", "rules/", "leaderboard/", "inbox/", "bots/me.json", "healthz", "metrics"),
        *("players/<str:nickname>/", "players/<str:nickname>/games.ndjson"),
        *("invitations/<int:pk>/accept/", "invitations/<int:pk>/decline/"),
        *("tables/new/", "tables/own/", "practice/", "tables/<slug:code>/rounds/<int:number>.json"),
        *(f"tables/<slug:code>/{page}" for page in at_a_table),
    }


def test_a_bots_requests_are_limited(ana, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"bot_request": "2/m/key"}
    bot = cast.with_token(bots.make(ana, "Botko")[1])
    assert [bot.post("/tables/new/").status_code for _ in range(3)] == [302, 302, 429]


async def test_a_new_token_ends_the_old_one_and_its_sockets(sockets, client_of, ana):
    bot, old = await call(bots.make, ana, "Botko")
    socket = await sockets.knock("/ws/inbox/", authorization=f"Bearer {old}")
    await socket.next("nudge")
    answer = await call(lambda: client_of(ana).post(f"/bots/{bot.pk}/token/", **JSON))
    assert (await socket.next("error"))["code"] == "signed_out"
    assert [await call(status_with, each) for each in (old, answer.json()["token"])] == [401, 200]
    assert await sockets.knock("/ws/inbox/", ana, authorization=f"Bearer {old}") is None


async def test_a_ban_of_the_owner_stops_their_bots_until_it_is_lifted(sockets, act, ana, ivo):
    bot, token = await call(bots.make, ana, "Botko")
    table = await call(cast.playing, [ivo, bot], access="invited")
    socket = await sockets.at(table, authorization=f"Bearer {token}")
    await socket.next("view")
    await call(act, "ban", ana, hours=1)
    assert (await socket.next("error"))["cause"] == "ban"
    assert (await call(cast.state_of, table)).winner == 0
    await call(act, "lift", bot)
    assert await call(status_with, token) == 403
    await call(act, "lift", ana)
    assert await call(status_with, token) == 200


def test_a_bots_own_ban_outlasts_its_owners(ana):
    bot, token = bots.make(ana, "Botko")
    sanctions.impose(bot, "ban", "Stalling", FOR_GOOD)
    sanctions.lift_all(ana)
    assert (status_with(token), ana.is_banned) == (403, False)


def test_deleting_the_owner_deletes_their_bots_and_leaves_the_games_whole(client_of, ana, ivo):
    bot, token = bots.make(ana, "Botko")
    table = cast.playing([ivo, bot], access="invited")
    person.erase(ana)
    record = client_of(ivo).get(f"/tables/{table.code}/record.json").json()
    assert (record["players"], record["winner"]) == (["Ivo", f"anon#{bot.pk}"], 0)
    assert record["bot_owners"] == [None, f"anon#{ana.pk}"]
    assert status_with(token) == 401
