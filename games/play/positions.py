"""Reading where a game stands from its log."""

from dataclasses import dataclass
from datetime import datetime
from functools import reduce

from django.db.models import F, Prefetch, QuerySet

from games.engine.play import apply
from games.engine.refusals import IllegalMove
from games.engine.shuffle import Chance
from games.engine.state import Phase, Setup, State
from games.engine.storing import read_deal
from games.models import Game, LoggedMove, Table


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


def setup_of(table: Table) -> Setup:
    nonces = tuple(seat.nonce or "" for seat in table.seats.all())
    chance = Chance(bytes.fromhex(table.secret), nonces)
    return Setup(table.chosen_rules, table.limit, chance, table.rounds)


def read_position(game_id: int, known: Position | None = None) -> Position:
    return position_of(Game.objects.select_related("table__deal_set").get(pk=game_id), known)


def with_present_rounds(games: QuerySet[Game]) -> list[Game]:
    """In three queries, all that `position_of` needs for any number of games."""
    since_the_deal = LoggedMove.objects.filter(seq__gt=F("game__deal_seq")).order_by("seq")
    present_round = Prefetch("moves", since_the_deal, to_attr="present_round")
    with_tables = games.select_related("table__deal_set")
    return list(with_tables.prefetch_related("table__seats", present_round))


def position_of(game: Game, known: Position | None = None) -> Position:
    """Replays from what is known or from the round's deal, whichever is later."""
    try:
        state = _replayed(game, known)
    except (IllegalMove, LookupError, TypeError, ValueError) as error:
        raise BrokenLog(f"The log of game {game.pk} cannot be replayed.") from error
    if state.seq != game.seq:
        raise BrokenLog(f"The log of game {game.pk} does not reach its seq {game.seq}.")
    return Position(game.pk, game.table.seconds, state, game.deadline, game.table.ends_at)


def _replayed(game: Game, known: Position | None) -> State:
    if known and known.state.seq >= game.deal_seq:
        state = known.state
    else:
        state = read_deal(known.state.setup if known else setup_of(game.table), game.last_deal)
    if state.seq == game.seq:
        return state
    fetched = getattr(game, "present_round", None)
    logged = fetched or game.moves.filter(seq__gt=state.seq).order_by("seq")
    return reduce(apply, (each.move for each in logged if state.seq < each.seq <= game.seq), state)
