"""What the clock or a computer has played for a player since they last did anything."""

from games.engine.moves import By, Kind
from games.engine.records import states_of
from games.engine.storing import Json
from games.models import Seat
from games.play.positions import setup_of


def missed_by(seat: Seat) -> Json:
    """Only for the seat's own player: it names the cards that were drawn."""
    moves = [entry.move for entry in seat.table.game.moves.order_by("seq")]
    states = states_of(setup_of(seat.table), moves)
    own = [index for index, move in enumerate(moves) if move.seat == seat.number]
    last_act = max((index for index in own if moves[index].by is By.PLAYER), default=0)
    turns, drawn = [], None
    for index in own:
        move, after = moves[index], states[index].round
        if move.kind is Kind.DRAW:
            drawn = after.hands[seat.number][-1] if index > last_act else None
        elif index > last_act and move.kind in (Kind.DISCARD, Kind.CLOSE):
            played = {"type": move.kind, "card": move.card, "by": move.by}
            turns.append({"round": after.number, "drawn": drawn, **played})
    # The sheet before the last act has a row for each round whose result was there to be seen.
    return {"turns": turns, "rounds_seen": len(states[max(0, last_act - 1)].sheet)}
