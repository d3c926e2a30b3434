"""The lobby offers each viewer exactly what would succeed, and sends them no other table."""

from datetime import timedelta

from django.utils import timezone

from accounts import relations, sanctions
from accounts.models import User
from games.models import Rating
from games.tables import access, invitees
from lobby import blocking
from lobby.listing.audience import Audience
from tests import cast
from tests.lobby.listing.test_live import Lobby
from tests.sockets.fixtures import call

OFFER_FOR = {
    None: "sit",
    "outside_rating_range": "range",
    "barred": "barred",
    "members_only": "account",
}


def test_the_lobby_agrees_with_the_rules_of_access(make_user):
    soon = timezone.now() + timedelta(hours=1)
    names = ("friend", "blocker", "blocked", "removed", "invited", "barred", "strong", "stranger")
    names += ("guest",)
    viewers = {name: make_user(name, is_guest=name == "guest") for name in names}
    sanctions.impose(viewers["barred"], "bar", until=soon)
    Rating.objects.create(user=viewers["strong"], kind="long", mu=1900, sigma=50, played_at=soon)
    tables = []
    for number, options in enumerate(
        [{}, {"access": "friends"}, {"min_rating": 1800}, {"members_only": True}]
    ):
        host, other = make_user(f"Host{number}"), make_user(f"Other{number}")
        tables.append(table := cast.seated([host], seat_count=4, **options))
        table.seats.create(user=other, number=1)
        for name in ("friend", "blocked", "removed", "barred"):
            cast.befriend(host, viewers[name])
        relations.block(viewers["blocker"], host)
        relations.block(other, viewers["blocked"])
        invitees.turn_out(table, viewers["removed"])
        invitees.add(table, viewers["invited"], soon, by_host=True)

    audience, seen = Audience(tables, [each.pk for each in viewers.values()]), set()
    for viewer in User.objects.filter(username__in=names):
        offers = dict(audience.rows_for(viewer.pk))
        for table in tables:
            obstacle = access.obstacle_to_sitting(viewer, table, list(table.seats.all()))
            assert offers.get(table.pk) == OFFER_FOR.get(obstacle and obstacle.code), viewer
            seen.add(offers.get(table.pk))
    assert seen == {None, "sit", "range", "barred", "account"}


async def test_an_open_lobby_follows_a_friendship_and_a_block(sockets, client, ana, ivo):
    table = await call(cast.seated, [ana], seat_count=2, access="friends")
    member, visitor = [Lobby(await sockets.knock("/ws/lobby/", user)) for user in (ivo, None)]
    assert table.code not in await member.shows()
    await call(cast.befriend, ana, ivo)
    await member.shows(lambda html: f"/tables/{table.code}/sit/" in html)
    await call(blocking.block, ana, ivo)
    await member.shows(lambda html: table.code not in html)
    await visitor.shows(lambda html: "Ivo" in html)
    assert table.code not in str(visitor.socket.frames) + (await call(client.get, "/")).text


def test_a_blocked_player_is_offered_nothing_by_the_other(client_of, ana, ivo, eva):
    table = cast.playing([ana, eva])
    relations.block(ana, ivo)
    card = client_of(ivo).get("/players/Ana/card/").text
    assert [word for word in ("Add friend", "Invite", "Report") if word in card] == ["Report"]
    assert [table.code in client_of(user).get("/").text for user in (ivo, eva)] == [False, True]


async def test_a_block_sends_an_onlooker_away(sockets, ana, ivo, eva):
    table, *_ = await sockets.game(ana, ivo)
    onlooker = await sockets.at(table, eva)
    await onlooker.next("view")
    await call(blocking.block, eva, ivo)
    assert (await onlooker.next("error"))["code"] == "not_your_table"


async def test_an_onlooker_is_told_why_they_cannot_sit(sockets, ana, ivo):
    table = await call(cast.seated, [ana], seat_count=2, min_rating=1800)
    view = await (await sockets.at(table, ivo)).next("view")
    assert view["cannot_sit"] == "This table is for another range of ratings."
