"""Judging one player's decisions by what that player could know."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import fmean

from games.bots.advice import advise, rate_moves
from games.engine.cards import deck_for
from games.engine.dealing import dealt_hands
from games.engine.layouts import best_layout
from games.engine.moves import By, Kind, Move, Pile
from games.engine.observation import observe
from games.engine.rules import HAND_SIZE, Rules
from games.engine.state import State
from games.engine.storing import Json, write_move

MOST_FINDINGS = 5
# In points. Below this the expert's own error is as large as the difference.
SMALLEST_COST = 1.5
HANDS_SAMPLED = 20_000


def review(
    states: Sequence[State], moves: Sequence[Move], seat: int, progress: Callable[[float], None]
) -> Json:
    """`moves[n]` led from `states[n - 1]` to `states[n]`."""
    own = [
        index
        for index, move in enumerate(moves)
        if (move.seat, move.by) == (seat, By.PLAYER) and (move.pile or move.card)
    ]
    findings = []
    for done, index in enumerate(own):
        progress(done / len(own))
        if finding := _judge(states[index - 1], moves[index], moves[index + 1 : index + 2]):
            findings.append(finding)
    dearest = sorted(findings, key=lambda finding: -finding["cost"])[:MOST_FINDINGS]
    return {"decisions": len(own), "findings": dearest, "deals": _luck(states, seat)}


def _judge(before: State, move: Move, answer: Sequence[Move]) -> Json | None:
    seen = observe(before, move.seat)
    values = {(each.kind, each.pile, each.card): value for each, value in rate_moves(seen).items()}
    cost = max(values.values()) - values[move.kind, move.pile, move.card]
    if cost < SMALLEST_COST:
        return None
    advice = advise(seen)
    fault = "other"
    if advice.move.kind is Kind.CLOSE and move.kind is not Kind.CLOSE:
        fault = "missed_close"
    elif advice.move.pile is Pile.DISCARD:
        fault = "passed_over"
    # The next move only picks the fault's name. The cost above was reckoned without it.
    elif move.kind is Kind.DISCARD and any(each.pile is Pile.DISCARD for each in answer):
        fault = "fed"
    return {
        "seq": before.seq,
        "round": before.round.number,
        "cost": round(cost, 1),
        "fault": fault,
        "played": write_move(move),
        "better": write_move(advice.move),
        "reason": advice.reason.value,
        "cards": list(advice.cards),
    }


def _luck(states: Sequence[State], seat: int) -> Json:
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
