"""Totals, going out, places and the winner."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.rules import SHORT_GAME
from games.engine.showdown import Result
from games.engine.state import Exit, Phase, State


def end_round(state: State, result: Result) -> State:
    points = {seat: hand.points for seat, hand in result.hands.items()}
    state = replace(
        state,
        players=tuple(
            replace(player, total=player.total + points.get(seat, 0))
            for seat, player in enumerate(state.players)
        ),
        round=replace(state.round, result=result),
        sheet=(*state.sheet, tuple(points.get(seat) for seat in range(len(state.players)))),
        phase=Phase.RESULT,
        step_seq=state.seq,
    )
    seats = list(result.hands)
    above = [seat for seat in seats if _is_above_limit(state, seat)]
    if result.chinchon:
        return _won_by(state, seats[0])
    # The result lists its hands in the order that breaks ties.
    if state.round.number == state.setup.rounds:
        winner = min(seats, key=lambda seat: (state.players[seat].total, points[seat]))
        return _won_by(state, winner)
    if state.setup.limit == SHORT_GAME or len(above) >= len(seats) - 1:
        return _won_by(state, min(seats, key=lambda seat: state.players[seat].total))
    return _placed(_out(state, above, Exit.ABOVE_LIMIT), above, ahead=len(seats) - len(above))


def put_out(state: State, seat: int, why: Exit) -> State:
    """Takes a player out at once, below everyone who is still in."""
    state = _placed(_out(state, [seat], why), [seat], ahead=len(state.seats_in) - 1)
    return _won_by(state, state.seats_in[0]) if len(state.seats_in) == 1 else state


def _is_above_limit(state: State, seat: int) -> bool:
    return SHORT_GAME < state.setup.limit < state.players[seat].total


def _won_by(state: State, winner: int) -> State:
    others = [seat for seat in state.seats_in if seat != winner]
    state = _placed(_placed(state, [winner], ahead=0), others, ahead=1)
    state = _out(state, [seat for seat in others if _is_above_limit(state, seat)], Exit.ABOVE_LIMIT)
    return replace(state, phase=Phase.OVER, winner=winner, step_seq=state.seq)


def _out(state: State, seats: Sequence[int], why: Exit) -> State:
    for seat in seats:
        state = state.with_player(seat, exit=why)
    return state


def _placed(state: State, seats: Sequence[int], ahead: int) -> State:
    """Places the seats by total, behind `ahead` others. Equal totals share a place."""
    totals = sorted(state.players[seat].total for seat in seats)
    for seat in seats:
        state = state.with_player(seat, place=ahead + 1 + totals.index(state.players[seat].total))
    return state
