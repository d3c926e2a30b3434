"""A state and a move give the next state, or a refusal."""

from dataclasses import replace

from games.engine import refusals
from games.engine.cards import Card, Cards
from games.engine.coming_back import awaited, come_back, offered_to
from games.engine.dealing import deal_next
from games.engine.moves import By, Kind, Move, Pile
from games.engine.showdown import score_as_it_stands, score_close
from games.engine.standings import end_round, put_out
from games.engine.state import Event, Exit, Phase, State, is_too_early_to_close


def apply(state: State, move: Move) -> State:
    if state.phase is Phase.OVER or move.kind is Kind.START:
        raise refusals.WrongPhase
    state = replace(state, seq=state.seq + 1)
    if move.kind is Kind.ABORT:
        return replace(state, phase=Phase.OVER, step_seq=state.seq, aborted_by=move.by)
    if move.kind is Kind.DEAL:
        _require_result(state)
        return deal_next(state)

    return _apply_for_seat(state, move.seat, move)


def _apply_for_seat(state: State, seat: int | None, move: Move) -> State:
    if seat is None:
        raise refusals.NotInTheGame
    if seat in offered_to(state) and move.kind in (Kind.COME_BACK, Kind.READY):
        return _ready(come_back(state, seat) if move.kind is Kind.COME_BACK else state, seat)
    if seat not in state.seats_in:
        raise refusals.NotInTheGame
    match move.kind:
        case Kind.DRAW:
            return _draw(state, seat, move)
        case Kind.DISCARD:
            return _discard(state, seat, move)
        case Kind.CLOSE:
            return _close(state, seat, move)
        case Kind.READY:
            return _ready(state, seat)
        case Kind.RESIGN | Kind.FORFEIT:
            return _leave(state, seat, move)
    raise refusals.WrongPhase


def _draw(state: State, seat: int, move: Move) -> State:
    _require_step(state, seat, Phase.DRAW)
    seen = None
    if move.pile is Pile.DISCARD:
        if not state.round.discards:
            raise refusals.EmptyPile
        card = seen = state.round.discards[-1]
        state = state.with_round(discards=state.round.discards[:-1])
    else:
        if not state.round.stock:
            state = _restock(state)
        card = state.round.stock[0]
        state = state.with_round(stock=state.round.stock[1:])
    state = _with_hand(_noted(state, seat, move, seen), seat, (*state.round.hands[seat], card))
    return replace(state, phase=Phase.DISCARD, step_seq=state.seq)


def _restock(state: State) -> State:
    this = state.round
    label = f"restock:{this.number}:{this.restocks + 1}"
    stock = state.setup.chance.shuffled(this.discards[:-1], label)
    return state.with_round(stock=stock, discards=this.discards[-1:], restocks=this.restocks + 1)


def _discard(state: State, seat: int, move: Move) -> State:
    state, card = _give_up_card(state, seat, move)
    state = _noted(state, seat, move, card).with_round(discards=(*state.round.discards, card))
    dealt_in = len(state.players) - state.round.hands.count(())
    if state.round.turns_played < state.setup.rules.most_turns(dealt_in):
        return _pass_turn(state)
    hands = _hands_from(state, state.round.lead)
    return end_round(state, score_as_it_stands(hands, state.setup.deck))


def _close(state: State, seat: int, move: Move) -> State:
    state, card = _give_up_card(state, seat, move)
    if is_too_early_to_close(seat, state.round.events, state.setup.rules):
        raise refusals.TooEarlyToClose
    state = _noted(state, seat, move).with_round(closing_card=card)
    return end_round(state, score_close(_hands_from(state, seat), state.setup.deck))


def _give_up_card(state: State, seat: int, move: Move) -> tuple[State, Card]:
    """Ends the turn by taking the move's card out of the hand."""
    _require_step(state, seat, Phase.DISCARD)
    hand = state.round.hands[seat]
    if move.card is None or move.card not in hand:
        raise refusals.CardNotHeld
    place = hand.index(move.card)
    state = _with_hand(state, seat, hand[:place] + hand[place + 1 :])
    state = state.with_round(turns_played=state.round.turns_played + 1)
    return _count_miss(state, seat, move), move.card


def _leave(state: State, seat: int, move: Move) -> State:
    had_the_turn = state.turn == seat
    why = Exit.RESIGNED if move.kind is Kind.RESIGN else Exit.FORFEITED
    state = put_out(_count_miss(_noted(state, seat, move), seat, move), seat, why)
    if state.phase is Phase.RESULT:
        return _deal_if_all_ready(state)
    return _pass_turn(state) if had_the_turn and state.phase is not Phase.OVER else state


def _pass_turn(state: State) -> State:
    state = state.with_round(turn=state.in_turn_order(state.round.turn + 1)[0])
    return replace(state, phase=Phase.DRAW, step_seq=state.seq)


def _ready(state: State, seat: int) -> State:
    _require_result(state)
    return _deal_if_all_ready(state.with_round(ready=state.round.ready | {seat}))


def _deal_if_all_ready(state: State) -> State:
    return state if awaited(state) else deal_next(state)


def _count_miss(state: State, seat: int, move: Move) -> State:
    player = state.players[seat]
    if move.by is By.CLOCK:
        in_a_row = player.misses_in_a_row + 1
        return state.with_player(seat, misses=player.misses + 1, misses_in_a_row=in_a_row)
    return state.with_player(seat, misses_in_a_row=0) if player.misses_in_a_row else state


def _require_step(state: State, seat: int, step: Phase) -> None:
    if state.turn is None:
        raise refusals.WrongPhase
    if state.turn != seat:
        raise refusals.NotYourTurn
    if state.phase is not step:
        raise refusals.MustDraw if state.phase is Phase.DRAW else refusals.MustDiscard


def _require_result(state: State) -> None:
    if state.phase is not Phase.RESULT:
        raise refusals.WrongPhase


def _hands_from(state: State, first: int) -> dict[int, Cards]:
    return {seat: state.round.hands[seat] for seat in state.in_turn_order(first)}


def _noted(state: State, seat: int, move: Move, seen: Card | None = None) -> State:
    left_behind = move.kind is Kind.RESIGN and move.by is By.SERVER
    event = Event(state.seq, move.kind, seat, move.pile, seen, move.by is By.CLOCK, left_behind)
    return state.with_round(events=(*state.round.events, event))


def _with_hand(state: State, seat: int, hand: Cards) -> State:
    hands = state.round.hands
    return state.with_round(hands=(*hands[:seat], hand, *hands[seat + 1 :]))
