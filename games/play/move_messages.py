"""The message by which other processes learn of stored moves."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import reduce

from django.conf import settings

from broadcast.hub import Message
from games.engine.moves import Move
from games.engine.play import apply
from games.engine.state import Phase
from games.engine.storing import read_move, write_move
from games.play.positions import Position


def write(before: Position, moves: Sequence[Move], changes: Message) -> Message:
    message = {"type": "moved", "after": before.state.seq, "moves": list(map(write_move, moves))}
    if "deadline" in changes:
        message["deadline"] = changes["deadline"] and changes["deadline"].isoformat()
    return message | {"seal": _seal(before, message)}


def position_after(known: Position, message: Message) -> Position | None:
    """None if the message is not to be trusted, and the database must be read instead."""
    # A made-up draw or close would show hidden cards.
    if message.get("seal") != _seal(known, message):
        return None
    state = reduce(apply, map(read_move, message["moves"]), known.state)
    # The end reveals the game's secret, so only the database is believed about it.
    if state.phase is Phase.OVER:
        return None
    deadline = known.deadline
    if "deadline" in message:
        deadline = message["deadline"] and datetime.fromisoformat(message["deadline"])
    return replace(known, state=state, deadline=deadline)


def _seal(position: Position, message: Message) -> str:
    """Keyed with the game's secret, which Redis never sees."""
    # The game is named too, since games on a deal set share their secret.
    game = (settings.CHINCHON_NAMESPACE, position.game_id)
    said = repr([*game, *map(message.get, ("after", "moves", "deadline"))])
    key = position.state.setup.chance.secret
    return hashlib.blake2b(said.encode(), key=key, digest_size=12).hexdigest()
