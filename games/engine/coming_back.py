"""The house rule by which a player who is out may come back."""

from games.engine.rules import Rules
from games.engine.state import Comeback, Exit, Phase, Player, State


def offered_to(state: State) -> list[int]:
    """Those who went above the limit in the round just shown, and have not answered yet."""
    result = state.round.result
    if not (state.setup.rules.come_back and state.phase is Phase.RESULT and result):
        return []
    return [
        seat
        for seat in sorted(result.hands.keys() - state.round.ready)
        if state.players[seat].exit is Exit.ABOVE_LIMIT
        and has_a_return(state.players[seat], state.setup.rules)
    ]


def has_a_return(player: Player, rules: Rules) -> bool:
    return rules.come_back and (rules.come_back_again or not player.came_back)


def total_on_return(state: State) -> int:
    return max(state.players[seat].total for seat in state.seats_in)


def come_back(state: State, seat: int) -> State:
    total, returning = total_on_return(state), state.players[seat]
    given_up = returning.place or 0
    this_one = Comeback(state.round.number, total - returning.total, total)
    state = state.with_player(seat, comebacks=(*returning.comebacks, this_one))
    for other, player in enumerate(state.players):
        if player.place and player.place <= given_up:
            state = state.with_player(other, place=player.place + 1)
    return state.with_player(seat, total=total, exit=None, place=None, came_back=True)


def awaited(state: State) -> list[int]:
    """The seats that the game is waiting for."""
    if state.phase is Phase.RESULT:
        not_ready = [seat for seat in state.seats_in if seat not in state.round.ready]
        return not_ready + offered_to(state)
    return [] if state.turn is None else [state.turn]


def seated(state: State) -> list[int]:
    """The seats whose players cannot sit down elsewhere yet."""
    return [] if state.phase is Phase.OVER else sorted(state.seats_in + offered_to(state))
