import asyncio
import json
from functools import reduce
from uuid import uuid4

import pytest

from accounts import presence
from broadcast import hub
from games.announcements import table_group
from games.engine import dealing
from games.engine.moves import Kind, Move, Pile
from games.engine.play import apply
from games.engine.serialising import result_view
from games.engine.shuffle import commitment
from games.models import Game, LoggedMove
from games.play.positions import setup_of
from games.tables import seating
from tests import cast, deals
from tests.clock import attend
from tests.positions import DECK
from tests.sockets.fixtures import call


def replayed(table):
    """Each state of the game, from its stored log alone."""
    moves = [entry.move for entry in LoggedMove.objects.filter(game_id=table.pk).order_by("seq")]
    assert moves[0].kind is Kind.START
    return reduce(
        lambda states, move: [*states, apply(states[-1], move)],
        moves[1:],
        [dealing.start(setup_of(table))],
    )


def check_stored_ending(table, view):
    states = replayed(table)
    final, game = states[-1], Game.objects.get(pk=table.pk)
    assert (final, game.winner, game.deadline) == (cast.state_of(table), view["winner"], None)
    seats = [(seat.total, seat.place, seat.active) for seat in table.seats.all()]
    assert seats == [(seat["total"], seat["place"], False) for seat in view["seats"]]
    results = {state.round.number: state.round.result for state in states}
    assert [each.result for each in game.rounds.order_by("number")] == [
        result_view(result, len(seats), DECK) for result in results.values()
    ]
    return states


@pytest.mark.parametrize("limit", [1, 50, 100])
@pytest.mark.parametrize("seats", [2, 3, 4])
async def test_a_whole_game(sockets, settings, ana, ivo, eva, leo, seats, limit):
    settings.CHINCHON_MESSAGES_IN_20_SECONDS = 10_000
    table, *players = await sockets.game(*[ana, ivo, eva, leo][:seats], limit=limit, deal=limit)
    views = await asyncio.gather(*(player.play_to_the_end() for player in players))
    assert len({view["winner"] for view in views}) == 1
    assert views[0]["seats"][views[0]["winner"]]["place"] == 1
    states = await call(check_stored_ending, table, views[0])

    # No byte that reached a player names a card that was hidden from them at that moment.
    for seat, player in enumerate(players):
        for view in (frame for frame in player.frames if frame.get("seq")):
            this = states[view["seq"] - 1].round
            allowed = {*this.hands[seat], this.first_discard, *(each.card for each in this.events)}
            allowed.update(*(this.hands if this.result else ()))
            sent = json.dumps(view)
            assert [card for card in set(DECK.cards) - allowed if f'"{card}"' in sent] == []
            assert view["phase"] == "over" or table.secret not in sent


async def test_the_view_has_the_fields_of_the_protocol(sockets, ana, ivo):
    table, first, _ = await sockets.game(ana, ivo, deal=deals.CLOSES_AT_ONCE)
    view = await first.move("draw", pile="stock")
    expected = {"seq": 2, "phase": "discard", "round": 1, "turn": 0, "you": 0, "stock": 24}
    expected |= {"discard": "5o", "close_with": ["6o", "7c"], "result": None, "winner": None}
    assert expected.items() <= view.items()
    assert view["commitment"] == commitment(bytes.fromhex(table.secret))
    assert 50_000 < view["ms_left"] <= 60_000
    assert [(s["name"], s["total"], s["cards"], s["out"]) for s in view["seats"]] == [
        ("Ana", 0, 8, False),
        ("Ivo", 0, 7, False),
    ]
    assert ["4b", "5b", "6b"] in view["melds"]


async def test_bad_frames_get_an_error_and_change_nothing(sockets, ana, ivo):
    _, first, second = await sockets.game(ana, ivo, deal=deals.PLAIN)
    assert await second.refusal({"type": "draw", "seq": 1, "pile": "stock"}) == "not_your_turn"
    assert await first.refusal({"type": "discard", "seq": 1, "card": "7o"}) == "must_draw"
    await first.move("draw", pile="stock")
    for code, frame in [
        ("card_not_held", {"type": "discard", "seq": 2, "card": "1c"}),
        ("card_not_held", {"type": "discard", "seq": 2, "card": "\ud800\0"}),
        ("may_not_close", {"type": "close", "seq": 2, "card": "12e"}),
        ("must_discard", {"type": "draw", "seq": 2, "pile": "stock"}),
        ("bad_seq", {"type": "discard", "seq": 10**30, "card": "12e"}),
        ("bad_frame", {"type": "discard", "seq": "2", "card": "12e"}),
        ("bad_frame", {"type": "discard", "seq": True, "card": "12e"}),
        ("bad_frame", {"type": "discard", "seq": 2, "card": ["12e"]}),
        ("bad_frame", {"type": "draw", "seq": 2, "pile": "sleeve"}),
        ("bad_frame", {"type": "abort"}),
        ("bad_frame", {"type": {}}),
        ("bad_frame", {"type": "chat", "text": 7}),
        ("bad_frame", {"type": "chat", "text": "x" * 9000}),
        ("bad_frame", ["draw"]),
    ]:
        assert await first.refusal(frame) == code, frame
    for raw in ({"text_data": "{"}, {"text_data": "[" * 8000}, {"bytes_data": b"{}"}):
        await first.communicator.send_to(**raw)
        assert (await first.next("error"))["code"] == "bad_frame"
    assert (await first.move("discard", card=" 12E "))["seq"] == 3


async def test_a_move_that_comes_twice_is_played_once_without_an_error(sockets, ana, ivo):
    _, first, _ = await sockets.game(ana, ivo, deal=deals.CLOSES_AT_ONCE)
    frames = [
        {"type": "draw", "seq": 1, "pile": "stock"},
        {"type": "close", "seq": 2, "card": "6o"},
    ]
    for seq, frame in enumerate([*frames, {"type": "ready"}, {"type": "resign"}], start=2):
        await first.send(frame)
        await first.send(frame)
        assert [(await first.next("view"))["seq"] for _ in range(2)] == [seq, seq]


async def test_a_ready_for_an_earlier_round_is_passed_over(sockets, ana, ivo):
    _, first, second = await sockets.game(ana, ivo, deal=deals.CLOSES_AT_ONCE)
    await first.move("draw", pile="stock")
    await first.move("close", card="6o")
    await first.send({"type": "ready", "round": 0})
    assert not (await first.next("view"))["seats"][0]["ready"]
    await first.send({"type": "ready", "round": 1})
    await second.send({"type": "ready"})
    assert (await first.sees(lambda view: view["round"] == 2))["turn"] == 1


async def test_two_tabs_of_one_seat_show_the_same_table(sockets, ana, ivo):
    table, first, second = await sockets.game(ana, ivo, deal=deals.PLAIN)
    tab = await sockets.at(table, ana)
    await tab.next("view")
    here = await first.move("draw", pile="stock")
    there = await tab.sees(lambda view: view["seq"] == 2)
    assert here | {"ms_left": 0} == there | {"ms_left": 0}
    await first.close()
    await tab.move("discard", card="12e")
    assert (await second.sees(lambda view: view["seq"] == 3))["seats"][0]["online"]


async def test_a_lost_connection_shows_and_its_player_returns_to_the_present(sockets, ana, ivo):
    table, first, second = await sockets.game(ana, ivo, deal=deals.PLAIN)
    await second.close()
    await first.sees(lambda view: not view["seats"][1]["online"])
    await first.move("draw", pile="stock")
    await first.move("discard", card="12e")
    view = await (await sockets.at(table, ivo)).next("view")
    assert (view["seq"], view["discard"], view["turn"]) == (3, "12e", 1)
    await first.sees(lambda view: view["seats"][1]["online"])


async def test_a_move_that_was_stored_but_never_announced_is_seen(sockets, ana, ivo, monkeypatch):
    table, first, second = await sockets.game(ana, ivo, deal=deals.PLAIN)
    monkeypatch.setattr(hub, "publish", lambda *_: asyncio.sleep(0))
    await call(cast.make, table, Move(Kind.DRAW, 0, Pile.STOCK))
    for socket in (first, second):
        assert (await socket.sees(lambda view: view["seq"] == 2))["phase"] == "discard"


async def test_the_game_starts_only_when_everybody_has_the_table_open(sockets, ana, ivo):
    table = await call(cast.seated, [ana, ivo])
    host = await sockets.at(table, ana)
    await host.next("view")
    await host.close()
    other = await sockets.at(table, ivo)
    view = await other.next("view")
    assert (view["phase"], [seat["online"] for seat in view["seats"]]) == ("waiting", [False, True])
    await sockets.at(table, ana)
    await other.sees(lambda view: view["phase"] == "draw")


async def test_a_seats_first_connection_fixes_its_nonce(sockets, ana, ivo):
    table = await call(cast.seated, [ana, ivo])
    assert (await (await sockets.at(table, ivo, "?nonce=xyz")).next("error"))["code"] == "bad_nonce"
    for user, query in [(ivo, "?nonce=C0FFEE"), (ivo, "?nonce=dead"), (ana, "")]:
        await (await sockets.at(table, user, query)).next("view")
    assert (await call(setup_of, table)).chance.nonces == ("", "c0ffee")


async def test_somebody_who_looks_and_then_sits_needs_no_second_socket(sockets, ana, ivo):
    table = await call(cast.seated, [ana], seat_count=2)
    await sockets.at(table, ana)
    other = await sockets.at(table, ivo)
    assert (await other.next("view"))["you"] is None
    assert await other.refusal({"type": "chat", "text": "hi"}) == "not_seated"
    await call(seating.take_seat, table, ivo)
    assert (await other.sees(lambda view: view["phase"] == "draw"))["you"] == 1


async def test_moves_are_announced_only_once_another_process_shows_the_table(sockets, ana, ivo):
    table, socket, other = await sockets.game(ana, ivo, deal=deals.PLAIN)
    heard = asyncio.Queue()

    async def kinds_until(last):
        hub.hub.publish_soon(table_group(table.pk), {"type": last})
        kinds = []
        while (kind := (await asyncio.wait_for(heard.get(), 10))["type"]) != last:
            kinds.append(kind)
        return kinds

    def arrive_elsewhere():
        presence.register(elsewhere := uuid4())
        attend(elsewhere, table)

    await hub.hub.join(table_group(table.pk), heard.put)
    await kinds_until("start")
    await socket.move("draw", pile="stock")
    await other.sees(lambda view: view["phase"] == "discard")
    assert "moved" not in await kinds_until("drawn")
    await call(arrive_elsewhere)
    await socket.sees(lambda view: view["table"]["watching"])
    # One tells of the arrival, and one has the newcomer read the move that it may have missed.
    assert await kinds_until("arrived") == ["revised", "revised"]
    await socket.move("discard", card="12e")
    assert await kinds_until("discarded") == ["moved"]
    await hub.hub.leave(table_group(table.pk), heard.put)
