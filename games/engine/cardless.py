"""Scoring a game from its rounds' points alone, for players who hold real cards.

The state has no cards. `standings` and `coming_back` work on it as on any other.
"""

from collections.abc import Mapping
from dataclasses import replace

from games.engine.lengths import Length
from games.engine.rules import Rules
from games.engine.showdown import Result, ScoredHand
from games.engine.shuffle import Chance
from games.engine.standings import end_round
from games.engine.state import Phase, Player, Round, Setup, State


def begin(seats: int, length: Length, rules: Rules) -> State:
    setup = Setup(rules, length.limit, Chance(b"", ("",) * seats), length.rounds)
    return State(setup, (Player(),) * seats, _round(1), Phase.DRAW, seq=0, step_seq=0)


def score(state: State, points: Mapping[int, int], closer: int, chinchon: bool = False) -> State:
    """Adds a round. It needs the points of every seat that is still in."""
    hands = {seat: ScoredHand(points[seat], (), (), ()) for seat in state.in_turn_order(closer)}
    state = replace(state, round=_round(len(state.sheet) + 1))
    return end_round(state, Result(closer, chinchon, hands))


def _round(number: int) -> Round:
    return Round(number, lead=0, turn=0, first_discard="", hands=(), stock=(), discards=())
