from django.db.models import F

from games.live import room
from games.live.consumer import TableConsumer
from games.models import Table
from games.tables import seating
from tests import cast, deals
from tests.sockets.fixtures import call


async def test_spectators_are_counted_get_no_hand_and_cannot_write_or_move(sockets, ana, ivo, eva):
    table, first, _ = await sockets.game(ana, ivo, deal=deals.PLAIN)
    member, visitor = await sockets.at(table, eva), await sockets.at(table)
    await first.sees(lambda view: view["table"]["watching"] == 2)
    await first.send({"type": "chat", "text": "among us"})
    await first.move("draw", pile="stock")
    for spectator in (member, visitor):
        view = await spectator.sees(lambda view: view["seq"] == 2)
        assert (view["you"], view["hand"], view["secret"], view["moves"][0]["card"]) == (
            None,
            [],
            None,
            None,
        )
        for frame in (
            {"type": "chat", "text": "he has the joker"},
            {"type": "resign"},
            {"type": "hint"},
        ):
            assert await spectator.refusal(frame) == "not_seated"
        assert "among us" not in str(spectator.frames)
    await visitor.close()
    await first.sees(lambda view: view["table"]["watching"] == 1)


async def test_where_the_host_forbids_it_nobody_watches(sockets, ana, ivo, eva):
    table = await call(cast.seated, [ana, ivo], watchable=False)
    early = await sockets.at(table, eva)
    await early.next("view")
    for user in (ana, ivo):
        await sockets.at(table, user)
    for spectator in (early, await sockets.at(table, eva)):
        assert (await spectator.next("error"))["code"] == "no_spectators"
        assert not [frame for frame in spectator.frames if frame.get("seq")]


async def test_nor_does_an_onlooker_who_is_being_let_in_as_the_game_begins(
    sockets, monkeypatch, ana, ivo, eva
):
    table = await call(cast.seated, [ana, ivo], watchable=False)

    def begin():
        cast.begin(table)
        # Unannounced, or the room would check its viewers again by itself.
        Table.objects.update(revision=F("revision") + 1)

    async def begin_meanwhile(consumer, roster):
        await call(begin)
        consumer.room.roster, consumer.room.position = await room._read(consumer.room)

    monkeypatch.setattr(TableConsumer, "_why_not_to_sit", begin_meanwhile)
    spectator = await sockets.at(table, eva)
    assert (await spectator.receive()).get("code") == "no_spectators"


async def test_who_is_out_can_watch_on_or_sit_elsewhere(sockets, ana, ivo, eva):
    table, first, *_ = await sockets.game(ana, ivo, eva, watchable=False)
    view = await first.move("resign")
    assert (view["you"], view["hand"], view["phase"]) == (0, [], "draw")
    other = await call(cast.seated, [ana], seat_count=2)
    assert await call(seating.active_table, ana) == other
    await call(cast.resign, table, 1)
    assert (await first.sees(lambda view: view["phase"] == "over"))["secret"] == table.secret


async def test_a_visitor_with_three_tabs_is_one_onlooker(sockets, ana, ivo):
    table, *_ = await sockets.game(ana, ivo)
    for browser in ("one", "one", "one", "other"):
        view = await (await sockets.at(table, cookie=f"csrftoken={browser}")).next("view")
    assert view["table"]["watching"] == 2
