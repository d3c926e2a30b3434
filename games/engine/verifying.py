"""Replaying a record, and naming the first thing in it that does not hold."""

from typing import Any

from games.engine.dealing import start
from games.engine.moves import Kind
from games.engine.play import apply
from games.engine.record_reading import BadRecord, field, read_entry, read_setup
from games.engine.records import deal_of, ending_of, move_check, rounds_of
from games.engine.refusals import IllegalMove
from games.engine.shuffle import commitment
from games.engine.state import Phase, Setup, State
from games.engine.storing import Json


def verify(record: Json) -> State:
    """The game's last state, or `BadRecord`."""
    setup = read_setup(record)
    if commitment(setup.chance.secret) != field(record, "commitment", str).lower():
        raise BadRecord("The secret is not the one that the commitment promised.")
    rounds = field(record, "rounds", list)
    states = _replay(setup, field(record, "moves", list), rounds)
    true_rounds = rounds_of(states)
    if len(rounds) != len(true_rounds):
        raise BadRecord(f"The moves make {len(true_rounds)} rounds, not {len(rounds)}.")
    for number, (written, true) in enumerate(zip(rounds, true_rounds, strict=True), start=1):
        if written.get("result") != true["result"]:
            raise BadRecord(f"The score of round {number} is not what its hands give.")
        if written.get("seq") != true["seq"]:
            raise BadRecord(f"Round {number} does not begin at the move that it names.")
    for name, true_value in ending_of(states[-1]).items():
        if record.get(name) != true_value:
            raise BadRecord(f'The final score is wrong: "{name}" should be {true_value}.')
    return states[-1]


def _replay(setup: Setup, entries: list[Any], rounds: list[Any]) -> list[State]:
    if not entries or read_entry(entries[0], 1).kind is not Kind.START:
        raise BadRecord("Move 1 is not the start.")
    states = [start(setup)]
    _check_deal(states[0], rounds)
    for seq, entry in enumerate(entries[1:], start=2):
        move = read_entry(entry, seq)
        if entry.get("check", move_check(seq, move)) != move_check(seq, move):
            raise BadRecord(f"Move {seq} was changed: it does not match its check.")
        try:
            states.append(apply(states[-1], move))
        except IllegalMove as illegal:
            raise BadRecord(f"Move {seq} is against the rules ({illegal.code}).") from None
        if states[-1].round.number != states[-2].round.number:
            _check_deal(states[-1], rounds)
    if states[-1].phase is not Phase.OVER:
        raise BadRecord(f"The moves stop after move {len(entries)}, before the game is over.")
    return states


def _check_deal(state: State, rounds: list[Any]) -> None:
    number = state.round.number
    if len(rounds) < number or not isinstance(rounds[number - 1], dict):
        raise BadRecord(f"Round {number} is missing.")
    if rounds[number - 1].get("deal") != deal_of(state):
        cause = "a nonce or the deal" if number == 1 else "the deal"
        raise BadRecord(f"Round {number} was not dealt by the shuffle: {cause} was changed.")
