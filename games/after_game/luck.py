"""How good the hands were that a player was dealt."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from games.engine.cards import deck_for
from games.engine.dealing import dealt_hands
from games.engine.layouts import best_layout
from games.engine.rules import HAND_SIZE, Rules
from games.engine.state import State
from games.engine.storing import Json

HANDS_SAMPLED = 20_000


def luck_of(states: Sequence[State], seat: int) -> Json:
    rules, deck = states[0].setup.rules, states[0].setup.deck
    rounds = {state.round.number: state for state in states}.values()
    hands = [hand for state in rounds if (hand := dealt_hands(state).get(seat))]
    own = [best_layout(deck.pack(hand), deck).points for hand in hands]
    usual = _usual_points(rules)
    worse = (
        1 - (bisect_left(usual, each) + bisect_right(usual, each)) / 2 / len(usual) for each in own
    )
    return {"points": fmean(own), "usual": fmean(usual), "better_than": round(100 * fmean(worse))}


@lru_cache(maxsize=8)
def _usual_points(rules: Rules) -> list[int]:
    deck, chance = deck_for(rules), random.Random(0)
    hands = (deck.pack(chance.sample(deck.cards, HAND_SIZE)) for _ in range(HANDS_SAMPLED))
    return sorted(best_layout(hand, deck).points for hand in hands)
