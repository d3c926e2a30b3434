"""Reading where a game stands from its log."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import reduce

from django.db.models import F

from games.engine.moves import Move
from games.engine.play import apply
from games.engine.refusals import IllegalMove
from games.engine.shuffle import Chance
from games.engine.state import Phase, Setup, State
from games.engine.storing import read_deal
from games.models import Game, LoggedMove, Seat, Table


class BrokenLog(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Position:
    """A game as it stood after some move. Later moves may have been stored since."""

    game_id: int
    seconds: int
    state: State
    deadline: datetime | None
    ends_at: datetime | None = None

    @property
    def is_paused(self) -> bool:
        return self.deadline is None and self.state.phase is not Phase.OVER


Logged = tuple[int, Move]
"""A move with its seq."""


def setup_of(table: Table, seats: Sequence[Seat] = ()) -> Setup:
    nonces = tuple(seat.nonce or "" for seat in seats or table.seats.all())
    chance = Chance(bytes.fromhex(table.secret), nonces)
    return Setup(table.chosen_rules, table.limit, chance, table.rounds)


def read_position(game_id: int, known: Position | None = None) -> Position:
    return position_of(Game.objects.select_related("table__deal_set").get(pk=game_id), known)


def present_rounds(games: Iterable[Game]) -> dict[int, list[Logged]]:
    """In one query, the moves since each game's last deal."""
    found: dict[int, list[Logged]] = {game.pk: [] for game in games}
    moves = LoggedMove.objects.filter(game__in=found, seq__gt=F("game__deal_seq")).order_by("seq")
    for game_id, seq, *fields in moves.values_list("game", "seq", *LoggedMove.OF_THE_MOVE):
        # `position_of` then finds the gap, and fails for this game alone.
        with suppress(ValueError):
            found[game_id].append((seq, LoggedMove.read(*fields)))
    return found


def position_of(
    game: Game,
    known: Position | None = None,
    seats: Sequence[Seat] = (),
    fetched: Sequence[Logged] = (),
) -> Position:
    """Replays from what is known or from the round's deal, whichever is later.

    It reads the seats and the moves that it is not given.
    """
    try:
        state = _replayed(game, known, seats, fetched)
    except (IllegalMove, LookupError, TypeError, ValueError) as error:
        raise BrokenLog(f"The log of game {game.pk} cannot be replayed.") from error
    if state.seq != game.seq:
        raise BrokenLog(f"The log of game {game.pk} does not reach its seq {game.seq}.")
    return Position(game.pk, game.table.seconds, state, game.deadline, game.table.ends_at)


def _replayed(
    game: Game, known: Position | None, seats: Sequence[Seat], fetched: Sequence[Logged]
) -> State:
    if known and known.state.seq >= game.deal_seq:
        state = known.state
    else:
        setup = known.state.setup if known else setup_of(game.table, seats)
        state = read_deal(setup, game.last_deal)
    moves = [move for seq, move in fetched if state.seq < seq <= game.seq]
    # Also if the next round was dealt between reading the game and fetching its moves.
    if len(moves) < game.seq - state.seq:
        logged = game.moves.filter(seq__gt=state.seq, seq__lte=game.seq).order_by("seq")
        moves = [LoggedMove.read(*row) for row in logged.values_list(*LoggedMove.OF_THE_MOVE)]
    return reduce(apply, moves, state)
