"""A round of the engine as a round of the simulator."""

import numpy as np

from games.bots.expert.network import Array
from games.bots.expert.translating import places_for, sight_of
from games.engine.observation import observe
from games.engine.rules import HAND_SIZE
from games.engine.state import State
from scripts.tune_expert.simulator.rounds import NOBODY, ROUND


def copies_of(state: State, count: int) -> Array:
    """Of a round that nobody has left. The player on turn sits first, and all play casually."""
    sight, places = sight_of(observe(state, state.turn)), places_for(state.setup.rules)
    seats, rounds = [sight.seat, *sight.rivals], np.zeros(count, ROUND)
    rounds["seats"], rounds["must_draw"] = len(seats), sight.must_draw
    rounds["first_discard"], rounds["steps"] = sight.first_discard, len(sight.log)
    for index, (seat, kind, place) in enumerate(sight.log):
        rounds["log"][:, index] = seats.index(seat), kind, place
    rounds["hands"][:, 0] = sight.hand
    for index, seat in enumerate(sight.rivals, start=1):
        rounds["hands"][:, index, :HAND_SIZE] = [places[card] for card in state.round.hands[seat]]
    for pile, cards in (("stock", state.round.stock[::-1]), ("pile", state.round.discards)):
        rounds[pile][:, : len(cards)] = [places[card] for card in cards]
        rounds[f"{pile}_size"] = len(cards)
    rounds["seed"] = np.arange(count) << 32
    for field in ("models", "awaited", "awaited_draw", "chinchon_by"):
        rounds[field] = NOBODY
    return rounds
