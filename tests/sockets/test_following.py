"""A nudge names its topic, and a shared topic reaches only the sockets that follow it."""

import re

import pytest
from django.test import Client

from accounts import relations, sanctions
from accounts.models.sanctions import FOR_GOOD
from competitions.clubs import founding
from competitions.tournaments import entering
from lobby.models import Announcement
from lobby.moderation import actions
from tests import cast, tournaments
from tests.accounts.login.test_registering import sign_up
from tests.competitions import attempts
from tests.sockets.fixtures import call


async def following(sockets, page):
    """As a visitor's browser does for the topics that a page names."""
    named = " ".join(re.findall(r'data-follows="([^"]*)"', page.text)).split()
    socket = await sockets.knock("/ws/topics/")
    await socket.send({"type": "follow", "topics": [each for each in named if "." in each]})
    while (await socket.receive())["type"] != "following":
        pass
    return socket


async def kinds_heard(socket):
    return [topic.partition(".")[0] for topic in (await socket.receive())["topics"]]


async def test_a_users_own_nudge_names_its_topic(sockets, ana, ivo):
    socket = await sockets.knock("/ws/inbox/", session=await call(cast.session_key, ana))
    await socket.receive()
    await call(relations.befriend, ivo, ana)
    assert await socket.receive() == {"type": "nudge", "topics": ["friends"]}


async def test_a_visitor_hears_of_their_tournament_and_of_no_other(sockets, ana, ivo):
    shown, other = [await call(tournaments.made, ana) for _ in range(2)]
    page = await call(Client().get, shown.get_absolute_url())
    socket = await following(sockets, page)
    for tournament in (other, shown):
        await call(entering.join, tournament, ivo)
    assert (await socket.receive())["topics"][0] in page.text


async def test_a_clubs_page_hears_of_its_table(sockets, client_of, ana, ivo):
    club = await call(founding.found, ana, "Primos")
    table = await call(cast.at_the_club, club, ana)
    await call(club.memberships.create, user=ivo)
    await call(cast.at_the_club, club, ivo)
    page = await call((await call(client_of, ana)).get, club.get_absolute_url())
    socket = await following(sockets, page)
    await call(cast.begin, table)
    await call(cast.resign, table, 0)
    assert await kinds_heard(socket) == ["gathering"]


async def test_the_days_page_hears_of_the_first_result(sockets, ana):
    socket = await following(sockets, await call(Client().get, "/daily/"))
    await call(lambda: attempts.resigned(attempts.todays(), ana))
    assert await kinds_heard(socket) == ["challenge"]


async def test_a_friends_page_hears_who_comes_online(sockets, client_of, ana, ivo):
    await call(cast.befriend, ana, ivo)
    socket = await following(sockets, await call((await call(client_of, ana)).get, "/friends/"))
    await sockets.knock("/ws/inbox/", session=await call(cast.session_key, ivo))
    assert await kinds_heard(socket) == ["player"]


async def test_a_banned_players_page_hears_that_the_ban_is_lifted(sockets, client_of, ana):
    browser = await call(client_of, ana)
    await call(sanctions.impose, ana, "ban", "Cheating", FOR_GOOD)
    socket = await following(sockets, await call(browser.get, "/"))
    assert "data-go" not in (await call(browser.get, "/accounts/ban/")).text
    await call(sanctions.lift_all, ana)
    assert await kinds_heard(socket) == ["player"]
    assert "data-go" in (await call(browser.get, "/accounts/ban/")).text


async def test_boards_hear_of_a_nickname_that_a_player_chooses(sockets, client_of, ana):
    await call(actions.replace_nickname, ana, "Rude", "player#1")
    socket = await following(sockets, await call(Client().get, "/daily/"))
    chosen = {"avatar": "joker", "nickname": "Polite"}
    await call((await call(client_of, ana)).post, "/accounts/profile/", chosen)
    assert await kinds_heard(socket) == ["people"]


async def test_boards_hear_of_a_guest_who_registers(sockets, db):
    await call((guest := Client()).post, "/practice/")
    socket = await following(sockets, await call(Client().get, "/daily/"))
    await call(sign_up, guest, "Nova", "nova@example.com")
    assert await kinds_heard(socket) == ["people"]


def test_a_players_page_follows_them_to_a_new_nickname(client, ana):
    source = re.search(r'data-source="(/players/[^"]*)"', client.get("/players/Ana/").text)[1]
    assert "data-go" not in client.get(source).text
    actions.replace_nickname(ana, "Rude", "Polite")
    assert 'data-go href="/players/Polite/"' in client.get(source).text


async def test_the_front_page_hears_of_an_announcement(sockets, db):
    socket = await following(sockets, await call(Client().get, "/"))
    await call(Announcement.objects.create, text="Back at nine")
    assert await kinds_heard(socket) == ["news"]
    assert "Back at nine" in (await call(Client().get, "/?part")).text


@pytest.mark.parametrize("topics", [None, ["user.1"], [7], ["a.0123456789abcdef"] * 301])
async def test_nothing_else_can_be_followed(sockets, topics):
    socket = await sockets.knock("/ws/topics/")
    await socket.receive()
    await socket.send({"type": "follow", "topics": topics})
    assert (await socket.receive())["code"] == "bad_frame"
