"""No message from Redis alone shows a hidden card or a game's secret."""

import pytest

from games.engine.moves import Kind, Move, Pile
from games.live.rooms import rooms
from games.play import move_messages
from tests import deals


@pytest.mark.parametrize(
    ("move", "namespace"),
    [(Move(Kind.DRAW, 0, Pile.STOCK), "another site"), (Move(Kind.RESIGN, 1), None)],
    ids=["a draw, from a copy of the site", "an end that was never stored"],
)
async def test_a_move_that_the_database_lacks_is_not_shown(
    sockets, ana, ivo, settings, move, namespace
):
    table, socket, _ = await sockets.game(ana, ivo, deal=deals.PLAIN)
    room, own = rooms.open[table.pk], settings.CHINCHON_NAMESPACE
    settings.CHINCHON_NAMESPACE = namespace or own
    message = move_messages.write(room.position, [move], {})
    settings.CHINCHON_NAMESPACE = own
    await room.hear(message)
    await socket.send({"type": "chat", "text": "Hello"})
    await socket.next("chat")
    assert (socket.view["seq"], socket.view["secret"], len(socket.view["hand"])) == (1, None, 7)


async def test_a_sealed_move_is_applied_without_a_query(sockets, ana, ivo):
    table, *_ = await sockets.game(ana, ivo, deal=deals.PLAIN)
    known = rooms.open[table.pk].position
    message = move_messages.write(known, [Move(Kind.DRAW, 0, Pile.STOCK)], {})
    assert move_messages.position_after(known, message).state.seq == 2
    other_pile = [message["moves"][0] | {"pile": "discard"}]
    assert move_messages.position_after(known, message | {"moves": other_pile}) is None
