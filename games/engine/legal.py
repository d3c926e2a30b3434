"""The moves that a seat may make, as a client sends them."""

from collections.abc import Sequence

from games.engine.cards import Card
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import Observation
from games.engine.state import Phase
from games.engine.storing import Json


def legal_moves(seen: Observation, close_with: Sequence[Card]) -> list[Json]:
    """Empty unless the game waits for this seat. A close or a comeback is listed first."""
    if seen.seat is None:
        return []
    if seen.phase is Phase.RESULT:
        ready = {"type": "ready", "round": seen.round}
        if seen.seat in seen.may_come_back:
            return [{"type": "come_back", "round": seen.round}, ready]
        return [] if seen.players[seen.seat].exit or seen.seat in seen.ready else [ready]
    if seen.turn != seen.seat:
        return []
    if seen.phase is Phase.DRAW:
        piles = ["stock", "discard"] if seen.top_discard else ["stock"]
        return [{"type": "draw", "pile": pile} for pile in piles]
    return [{"type": "close", "card": card} for card in close_with] + [
        {"type": "discard", "card": card} for card in dict.fromkeys(seen.hand)
    ]


def move_from(legal: Json, seat: int | None) -> Move:
    pile = Pile(legal["pile"]) if "pile" in legal else None
    return Move(Kind(legal["type"]), seat, pile, legal.get("card"))
