"""A finished game as a record that anyone can replay. `docs/fair-play.md` describes the format."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from itertools import accumulate

from games.engine.dealing import dealt_hands, start
from games.engine.moves import Move
from games.engine.play import apply
from games.engine.serialising import result_view
from games.engine.shuffle import commitment
from games.engine.state import Setup, State
from games.engine.storing import Json, write_move, write_rules

FORMAT = "chinchon-record/1"


def states_of(setup: Setup, moves: Sequence[Move]) -> list[State]:
    """The state after each entry of a whole log, whose first is the start."""
    return list(accumulate(moves[1:], apply, initial=start(setup)))


def write_record(setup: Setup, moves: Sequence[Move], names: Sequence[str]) -> Json:
    states = states_of(setup, moves)
    return {
        "format": FORMAT,
        "players": list(names),
        "limit": setup.limit,
        **({"match_rounds": setup.rounds} if setup.rounds else {}),
        "rules": write_rules(setup.rules),
        "commitment": commitment(setup.chance.secret),
        "secret": setup.chance.secret.hex(),
        "nonces": list(setup.chance.nonces),
        "moves": [
            {"seq": seq, **write_move(move), "check": move_check(seq, move)}
            for seq, move in enumerate(moves, start=1)
        ],
        "rounds": rounds_of(states),
        **ending_of(states[-1]),
    }


def move_check(seq: int, move: Move) -> str:
    """Points at a move that was edited into another legal one. It is no signature."""
    text = json.dumps([seq, move.kind, move.seat, move.pile, move.card, move.by])
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def rounds_of(states: Iterable[State]) -> list[Json]:
    rounds: dict[int, Json] = {}
    for state in states:
        this, seats = state.round, len(state.players)
        if this.number not in rounds:
            rounds[this.number] = {"seq": state.seq, "deal": deal_of(state), "result": None}
        if this.result and not rounds[this.number]["result"]:
            rounds[this.number]["result"] = result_view(this.result, seats, state.setup.deck)
    return list(rounds.values())


def deal_of(state: State) -> Json:
    hands = dealt_hands(state)
    return {
        "lead": state.round.lead,
        "hands": [list(hands.get(seat, ())) for seat in range(len(state.players))],
        "turned_up": state.round.first_discard,
    }


def ending_of(state: State) -> Json:
    return {
        "totals": [player.total for player in state.players],
        "places": [player.place for player in state.players],
        "winner": state.winner,
    }
