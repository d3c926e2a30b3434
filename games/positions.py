"""Reading where a game stands from its log."""

from dataclasses import dataclass
from datetime import datetime
from functools import reduce

from games.engine.play import apply
from games.engine.refusals import IllegalMove
from games.engine.shuffle import Chance
from games.engine.state import Setup, State
from games.engine.storing import read_deal, read_rules
from games.models import Game, Table


class BrokenLog(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Position:
    """A copy of a game at some point of its log. It may be behind, but never wrong."""

    game_id: int
    seconds: int
    state: State
    deadline: datetime | None


def setup_of(table: Table) -> Setup:
    nonces = tuple(nonce or "" for nonce in table.seats.values_list("nonce", flat=True))
    return Setup(read_rules(table.rules), table.limit, Chance(bytes.fromhex(table.secret), nonces))


def read_position(game_id: int, known: Position | None = None) -> Position:
    """Replays from what is known or from the round's deal, whichever is later."""
    game = Game.objects.select_related("table").get(pk=game_id)
    try:
        state = _replayed(game, known)
    except (IllegalMove, LookupError, TypeError, ValueError) as error:
        raise BrokenLog(f"The log of game {game_id} cannot be replayed.") from error
    if state.seq != game.seq:
        raise BrokenLog(f"The log of game {game_id} does not reach its seq {game.seq}.")
    return Position(game_id, game.table.seconds, state, game.deadline)


def _replayed(game: Game, known: Position | None) -> State:
    if known and known.state.seq >= game.last_deal["seq"]:
        state = known.state
    else:
        state = read_deal(known.state.setup if known else setup_of(game.table), game.last_deal)
    if state.seq == game.seq:
        return state
    logged = game.moves.filter(seq__gt=state.seq, seq__lte=game.seq).order_by("seq")
    return reduce(apply, (entry.move for entry in logged), state)
