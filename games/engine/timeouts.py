"""What the server plays when the time runs out."""

from games.engine.cards import single_cards
from games.engine.closing import closing_cards
from games.engine.layouts import best_layout
from games.engine.moves import By, Kind, Move, Pile
from games.engine.play import apply
from games.engine.rules import Rules
from games.engine.state import Phase, Player, State, is_too_early_to_close


def misses_left(player: Player, rules: Rules) -> int:
    """How many more misses in a row it takes to forfeit the game."""
    return min(
        rules.forfeit_misses_in_a_row - player.misses_in_a_row,
        rules.forfeit_misses_in_a_game - player.misses,
    )


def timeout_moves(state: State) -> list[Move]:
    seat = state.turn
    if seat is None:
        return [Move(Kind.DEAL, by=By.CLOCK)]
    if misses_left(state.players[seat], state.setup.rules) <= 1:
        if all(state.players[other].misses_in_a_row for other in state.seats_in if other != seat):
            return [Move(Kind.ABORT, by=By.CLOCK)]
        return [Move(Kind.FORFEIT, seat, by=By.CLOCK)]
    moves = []
    if state.phase is Phase.DRAW:
        moves.append(Move(Kind.DRAW, seat, pile=Pile.STOCK, by=By.CLOCK))
        state = apply(state, moves[0])
    return [*moves, _end_turn(state, seat)]


def _end_turn(state: State, seat: int) -> Move:
    deck = state.setup.deck
    hand = deck.pack(state.round.hands[seat])
    may_close = not is_too_early_to_close(seat, state.round.events, deck.rules)
    for card, close in closing_cards(hand, deck).items():
        if may_close and close.is_run_of_seven:
            return Move(Kind.CLOSE, seat, card=deck.unpack(card)[0], by=By.CLOCK)
    card = min(
        single_cards(hand),
        key=lambda card: (best_layout(hand ^ card, deck).points, -deck.points(card)),
    )
    return Move(Kind.DISCARD, seat, card=deck.unpack(card)[0], by=By.CLOCK)
