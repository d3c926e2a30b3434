"""Measuring one player's part in one finished game."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from games.bots.expert.choosing import Thought, best
from games.bots.turn import Turn
from games.engine.moves import By, Kind, Move
from games.engine.observation import observe
from games.engine.records import states_of
from games.engine.state import Setup

CLOSE_CALL_POINTS = 1.5
"""A decision is not obvious if the expert's two best moves differ by less."""
QUICK_RESIGNATION_TURNS = 3
"""Whoever resigns before making so many turns has resigned quickly."""


class Measures(NamedTuple):
    close_calls: int
    agreed: int
    move_ms: list[int]
    quick_resigners: list[int]
    """Seats."""


def measure(setup: Setup, moves: Sequence[Move], times: Sequence[datetime], seat: int) -> Measures:
    """`times` are when each move was stored. Only moves that the player made themselves count."""
    agreements, move_ms, states = [], [], states_of(setup, moves)
    for index, move in enumerate(moves):
        if (move.seat, move.by) != (seat, By.PLAYER) or not (move.pile or move.card):
            continue
        before = states[index - 1]
        move_ms.append((times[index] - times[before.step_seq - 1]) // timedelta(milliseconds=1))
        values = Thought(Turn(observe(before, seat))).values
        ranked = sorted(values.values(), reverse=True)
        if len(ranked) > 1 and ranked[0] - ranked[1] < CLOSE_CALL_POINTS:
            agreements.append(move == best(values))
    return Measures(len(agreements), sum(agreements), move_ms, _quick_resigners(moves))


def _quick_resigners(moves: Sequence[Move]) -> list[int]:
    drawers = [move.seat for move in moves if move.kind is Kind.DRAW]
    return [
        move.seat
        for move in moves
        if move.seat is not None
        and (move.kind, move.by) == (Kind.RESIGN, By.PLAYER)
        and drawers.count(move.seat) < QUICK_RESIGNATION_TURNS
    ]
