"""What a player asks for, checked against the position that it meets."""

from dataclasses import dataclass

from games.engine.coming_back import awaited, offered_to
from games.engine.moves import Kind, Move
from games.engine.state import Phase
from games.play.positions import Position
from games.wording.refusals import FutureMove


@dataclass(frozen=True, slots=True)
class MoveRequest:
    move: Move
    seq: int | None = None
    """Of the view that a draw, discard or close answers."""
    round: int | None = None
    """Of the result that a `ready` answers."""

    def __call__(self, position: Position) -> list[Move]:
        """The moves to make: none if the request is out of date, so a doubled one is no error."""
        state, seat = position.state, self.move.seat
        if self.seq is not None:
            if self.seq > state.seq:
                raise FutureMove
            is_stale = self.seq < state.step_seq
        elif self.move.kind in (Kind.READY, Kind.COME_BACK):
            is_shown = state.phase is Phase.RESULT and self.round in (None, state.round.number)
            is_stale = not is_shown or seat not in awaited(state)
        elif seat in offered_to(state):
            # Who is out and gets up declines to come back.
            return [Move(Kind.READY, seat)]
        else:
            is_stale = state.phase is Phase.OVER or seat not in state.seats_in
        return [] if is_stale else [self.move]
