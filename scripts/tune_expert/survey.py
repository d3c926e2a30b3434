"""Games on the real engine: for fitting the reading of rivals, and checking the simulator."""

import ctypes
from collections.abc import Iterator
from random import Random

from games.bots import expert
from games.bots.levels import Level
from games.bots.model import Model
from games.bots.position import Position
from games.bots.turn import Turn
from games.engine.dealing import start
from games.engine.moves import Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import SHORT_GAME
from games.engine.shuffle import Chance
from games.engine.state import Setup, State
from scripts.tune_expert import simulation
from scripts.tune_expert.arrays import Array, np
from scripts.tune_expert.deals import casual_move, new_match

TOLERANCE = 0.01


def play_round(model: Model, chance: Random) -> Iterator[State]:
    """The deal of a round at random totals, and the state after each of its moves."""
    match = new_match(chance)
    nonces = ("",) * len(match.levels)
    state = start(Setup(match.rules, match.limit, Chance(chance.randbytes(32), nonces)))
    for seat in state.seats_in if match.limit != SHORT_GAME else ():
        state = state.with_player(seat, total=chance.randint(-10, match.limit))
    yield state
    while state.turn is not None:
        seen, level = observe(state, state.turn), match.levels[state.turn]
        if level is Level.EXPERT:
            state = apply(state, expert.choose(Turn(seen), model))
        else:
            state = apply(state, casual_move(level, seen, chance))
        yield state


def check_simulator(model: Model, packed: Array, rounds: int, chance: Random) -> None:
    """Raises unless the simulator describes and values every position as the expert does."""
    for _ in range(rounds):
        dealt, *states = play_round(model, chance)
        deck, moves = dealt.setup.deck, b""
        hands = [card for hand in dealt.round.hands for card in hand]
        places = simulation.places_of([*hands, *dealt.round.discards, *dealt.round.stock], deck)
        totals = [player.total for player in dealt.players]
        levels = [Level.EXPERT] * len(totals)
        table = simulation.table_of(
            deck, packed, dealt.setup.limit, dealt.round.lead, totals, levels
        )
        for state in states[:-1]:
            event = state.round.events[-1]
            card = event.card or state.round.hands[event.seat][-1]
            moves += bytes([(Pile.STOCK, Pile.DISCARD, None).index(event.pile)])
            moves += simulation.places_of([card], deck)
            theirs = np.zeros((8, simulation.WIDTH + 1), np.float32)
            simulation.library().describe_after(
                ctypes.byref(table), places, moves, len(moves) // 2, simulation.address(theirs)
            )
            differing = np.argwhere(abs(theirs - _described(state, model)) > TOLERANCE)
            if len(differing):
                raise AssertionError(
                    f"The simulator differs at (card, number) {differing.tolist()}"
                )


def _described(state: State, model: Model) -> Array:
    position = Position(Turn(observe(state, state.turn)), model)
    by_card = position.after_discards(position.turn.hand)
    if position.turn.must_draw:
        by_card[position.turn.top] = position.before_stock()
    rows = [by_card[card] for card in sorted(by_card)]
    return np.column_stack([rows, model.value(rows)])
