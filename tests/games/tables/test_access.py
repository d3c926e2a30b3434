import pytest
from django.utils import timezone

from games.models import Rating, Table
from games.tables import seating
from lobby import blocking
from lobby.listing.contents import open_tables
from tests import cast
from tests.sockets.fixtures import call


def sit(client, table):
    return client.post(f"/tables/{table.code}/sit/", follow=True).text


@pytest.mark.parametrize("access", ["friends", "invited"])
async def test_a_stranger_with_the_address_can_neither_sit_nor_watch_nor_read(
    sockets, client_of, ana, eva, access
):
    table = await call(cast.seated, [ana], seat_count=2, access=access)
    stranger = await call(client_of, eva)
    assert "not open to you" in await call(sit, stranger, table)
    for path in ("", "invitations/", "rounds/1.json", "record.json"):
        page = await call(stranger.get, f"/tables/{table.code}/{path}")
        assert page.status_code in (302, 403, 404), path
    for user in (eva, None):
        socket = await sockets.at(table, user)
        assert (await socket.receive())["code"] == "not_your_table"
        assert (await socket.receive())["type"] == "closed"


def test_a_friend_may_sit_at_a_table_for_friends_but_not_at_one_for_the_invited(
    client_of, ana, ivo
):
    cast.befriend(ana, ivo)
    invited = cast.seated([ana], seat_count=3, access="invited")
    assert ("not open to you" in sit(client_of(ivo), invited), open_tables()) == (True, [])
    cast.get_up(ana)
    friends = cast.seated([ana], seat_count=3, access="friends")
    sit(client_of(ivo), friends)
    assert (seating.active_table(ivo), open_tables()) == (friends, [friends])


def test_a_rating_range_keeps_others_out(client_of, ana, ivo, eva):
    Rating.objects.create(user=eva, kind="long", mu=1650, sigma=50, played_at=timezone.now())
    client_of(ana).post("/tables/new/", {"seats": 3, "min_rating": 1600})
    assert "another range" in sit(client_of(ivo), Table.objects.get())
    sit(client_of(eva), Table.objects.get())
    assert seating.active_table(eva)


def test_only_an_unrated_private_table_may_have_no_clock(client_of, ana):
    def opens(**fields):
        return client_of(ana).post("/tables/new/", {"seconds": 0} | fields).status_code == 302

    assert [opens(), opens(access="friends", rated="on"), opens(access="invited")] == [
        False,
        False,
        True,
    ]


async def test_the_host_removes_somebody_who_cannot_come_back(sockets, client_of, ana, ivo):
    table = await call(cast.seated, [ana, ivo], seat_count=3)
    socket = await sockets.at(table, ivo)
    await socket.next("view")
    host, other = await call(client_of, ana), await call(client_of, ivo)
    refused = await call(other.post, f"/tables/{table.code}/remove/", {"name": "Ana"}, follow=True)
    assert "Only the host" in refused.text
    await call(host.post, f"/tables/{table.code}/remove/", {"name": "Ivo"})
    told = await socket.next("error")
    assert (told["code"], "The host has removed you" in told["message"]) == ("seat_lost", True)
    assert "The host has removed you" in await call(sit, other, table)


def test_two_of_whom_one_blocks_the_other_share_no_table(client_of, ana, ivo, eva):
    table = cast.seated([ana, ivo, eva], seat_count=4)
    blocking.block(ivo, eva)
    assert [seat.user for seat in table.seats.all()] == [ana, eva]
    assert "there is a block" in sit(client_of(ivo), table)
    assert "there is a block" in client_of(ivo).get(table.get_absolute_url()).text


def test_who_would_lose_a_seat_by_a_block_is_said_before(client_of, ana, ivo, eva):
    cast.seated([ana, ivo], seat_count=4)
    cards = [
        client_of(user).get(f"/players/{name}/card/").text
        for user, name in ((ivo, "Ana"), (ana, "Ivo"), (eva, "Ivo"))
    ]
    assert 'data-asks="Block Ana? You then lose your own seat' in cards[0]
    assert 'data-asks="Block Ivo? They then lose their seat' in cards[1]
    assert "data-asks" not in cards[2]


async def test_in_a_running_game_a_block_only_hides_the_chat(sockets, ana, ivo, eva):
    _, first, second, third = await sockets.game(ana, ivo, eva)
    await second.send({"type": "chat", "text": "before"})
    earlier = await first.next("chat")
    await call(blocking.block, ana, ivo)
    assert (await first.next("chat_hidden"))["ids"] == [earlier["id"]]
    await second.send({"type": "chat", "text": "after"})
    await third.next("chat", lambda line: line["text"] == "after")
    await third.send({"type": "chat", "text": "hello"})
    assert (await first.next("chat"))["text"] == "hello"
    assert [seat["out"] for seat in first.view["seats"]] == [False] * 3
