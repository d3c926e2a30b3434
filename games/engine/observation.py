"""What one seat, or an onlooker, may know. Nothing that leaves the server is made from more."""

from dataclasses import dataclass

from games.engine.cards import Card, Cards
from games.engine.coming_back import offered_to, total_on_return
from games.engine.moves import By
from games.engine.rules import Rules
from games.engine.showdown import Result
from games.engine.state import Event, Phase, Player, SheetRow, State, is_too_early_to_close


@dataclass(frozen=True, slots=True)
class Observation:
    rules: Rules
    limit: int
    seq: int
    step_seq: int
    phase: Phase
    round: int
    seat: int | None
    turn: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    first_discard: Card
    top_discard: Card | None
    discard_below: Card | None
    discards_size: int
    stock_size: int
    events: tuple[Event, ...]
    players: tuple[Player, ...]
    sheet: tuple[SheetRow, ...]
    result: Result | None
    ready: frozenset[int]
    may_come_back: tuple[int, ...]
    winner: int | None
    aborted_by: By | None = None
    come_back_at: int | None = None
    rounds: int = 0
    """Of a match."""

    @property
    def is_too_early_to_close(self) -> bool:
        return is_too_early_to_close(self.seat, self.events, self.rules)


def observe(state: State, seat: int | None) -> Observation:
    this = state.round
    offered = tuple(offered_to(state))
    in_play = this.result.hands if this.result else state.seats_in
    return Observation(
        rules=state.setup.rules,
        limit=state.setup.limit,
        seq=state.seq,
        step_seq=state.step_seq,
        phase=state.phase,
        round=this.number,
        seat=seat,
        turn=state.turn,
        hand=this.hands[seat] if seat is not None and seat in in_play else (),
        hand_sizes=tuple(len(hand) * (each in in_play) for each, hand in enumerate(this.hands)),
        first_discard=this.first_discard,
        top_discard=this.discards[-1] if this.discards else None,
        discard_below=this.discards[-2] if len(this.discards) > 1 else None,
        discards_size=len(this.discards),
        stock_size=len(this.stock),
        events=this.events,
        players=state.players,
        sheet=state.sheet,
        result=this.result,
        ready=this.ready,
        may_come_back=offered,
        winner=state.winner,
        aborted_by=state.aborted_by,
        come_back_at=total_on_return(state) if offered else None,
        rounds=state.setup.rounds,
    )
