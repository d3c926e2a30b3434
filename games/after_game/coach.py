"""Judging one player's decisions by what that player could know."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict
from statistics import fmean

from games.after_game.luck import luck_of
from games.bots import baseline
from games.bots.explaining.comparing import facts_for
from games.bots.explaining.decision import Decision
from games.bots.explaining.facts import Fact, Topic
from games.engine.moves import By, Kind, Move, Pile
from games.engine.observation import observe
from games.engine.state import State
from games.engine.storing import Json, write_move

VERSION = 1
"""Of a stored review. One that has none is from 0.2.0 or earlier, and can be made again."""
MOST_FINDINGS = 5
MOST_GOOD_MOVES = 3
# In points. Below this the expert is too often wrong about which move is better.
SMALLEST_COST = 3.0
DECIDED = 0.03
ABOUT_AS_GOOD = 1.0
COST_THAT_HALVES_ACCURACY = 2.0

# An early close, a risky discard and points kept prove to be mistakes too seldom to be named.
FAULT_OF = {
    Topic.CHINCHON: "missed_chinchon",
    Topic.CLOSES: "missed_close",
    Topic.JOKER: "lost_joker",
    Topic.TWO_JOKERS: "two_jokers",
    Topic.MELD: "lost_meld",
    Topic.DRAWS: "fewer_draws",
    Topic.CLOSING: "further_from_closing",
    Topic.READY: "further_from_closing",
    Topic.JOKER_RUN: "lost_long_run",
    Topic.LONG_RUN: "lost_long_run",
}
# Nor is a draw, if the other pile only had a cheaper card or better prospects.
SURE_OF_A_DRAW = (Topic.MELD, Topic.JOKER, Topic.NO_MELD, Topic.IN_USE, Topic.ALL_SEVEN)


def review(
    states: Sequence[State],
    moves: Sequence[Move],
    seat: int,
    progress: Callable[[float], None],
    hinted: Collection[int] = (),
) -> Json:
    """`moves[n]` led from `states[n - 1]` to `states[n]`.

    A decision whose state's `seq` is among the `hinted` earns neither accuracy nor praise.
    """
    own = [
        (states[index - 1], move)
        for index, move in enumerate(moves)
        if (move.seat, move.by) == (seat, By.PLAYER) and (move.pile or move.card)
    ]
    findings, good, costs, course = [], [], [], []
    for done, (before, move) in enumerate(own):
        progress(done / len(own))
        decision = Decision(observe(before, seat))
        course.append([before.seq, round(100 * decision.chance_of_winning)])
        findings += [finding] if (finding := finding_for(decision, move)) else []
        if before.seq not in hinted:
            costs.append(decision.cost_of(move))
            good += [praise] if (praise := _praise_for(decision, move)) else []
    if own and states[-1].winner is not None:
        course.append([states[-1].seq, 100 * (states[-1].winner == seat)])
    deals = {state.round.number: state.seq for state in reversed(states)}
    return {
        "version": VERSION,
        "decisions": len(own),
        "hinted": len(own) - len(costs),
        "accuracy": accuracy_of(costs) if costs else None,
        "findings": sorted(findings, key=lambda each: -each["cost"])[:MOST_FINDINGS],
        "good": _finest(good),
        "course": course,
        "rounds": sorted(deals.values()),
        "deals": luck_of(states, seat),
    }


def _finest(good: list[Json]) -> list[Json]:
    """The same move, for the same reason in one round, is praised once."""
    unlike: dict[str, Json] = {}
    for each in sorted(good, key=lambda each: (each["is_plain"], -each["gain"])):
        unlike.setdefault(f"{each['round']} {each['played']} {each['facts'][0]}", each)
    return list(unlike.values())[:MOST_GOOD_MOVES]


def accuracy_of(costs: Sequence[float]) -> int:
    """In percent. One ruinous move spoils one decision, and not the whole game."""
    return round(100 * fmean(math.pow(0.5, cost / COST_THAT_HALVES_ACCURACY) for cost in costs))


def finding_for(decision: Decision, move: Move) -> Json | None:
    """None if the move costs little, or for a reason that the player could not have seen."""
    cost = decision.cost_of(move)
    facts = facts_for(decision, decision.best, move) if cost >= SMALLEST_COST else []
    fault = _fault(facts, move, decision.best) if facts else None
    if fault is None or (fault == FAULT_OF[Topic.MELD] and not _keeps_more_points(decision, move)):
        return None
    return _compared(decision, move, decision.best, facts) | {
        "cost": round(cost, 1),
        "fault": fault,
    }


def _keeps_more_points(decision: Decision, move: Move) -> bool:
    """To meld fewer cards for fewer points proves a mistake only half of the time."""
    played, better = (decision.outlook(each).layout.points for each in (move, decision.best))
    return played > better


def _fault(facts: Sequence[Fact], played: Move, better: Move) -> str | None:
    topic = next(fact.topic for fact in facts if fact.topic is not Topic.THEN_DISCARD)
    if topic in (Topic.CHINCHON, Topic.CLOSES):
        is_dearer = played.kind is Kind.CLOSE and topic is Topic.CLOSES
        return "dearer_close" if is_dearer else FAULT_OF[topic]
    if played.kind is Kind.DRAW:
        fault = "passed_over" if better.pile is Pile.DISCARD else "useless_card"
        return fault if topic in SURE_OF_A_DRAW else None
    return None if played.kind is Kind.CLOSE else FAULT_OF.get(topic)


def _praise_for(decision: Decision, move: Move) -> Json | None:
    """For the best move, if the plain player's or the next best is clearly worse."""
    if move != decision.best or len(decision.moves) < 2:
        return None
    # In a game that is all but decided, the expert's points stand for next to nothing.
    if not DECIDED < decision.chance_of_winning < 1 - DECIDED:
        return None
    tempting = baseline.choose(decision.turn)
    is_plain = tempting == move
    if is_plain and (move.pile is Pile.STOCK or move.kind is Kind.CLOSE):
        return None
    other = decision.moves[1] if is_plain else tempting
    gain = decision.cost_of(other)
    facts = facts_for(decision, move, other) if gain >= SMALLEST_COST else []
    if not facts:
        return None
    praise = {"gain": round(gain, 1), "is_plain": is_plain, "other": write_move(other)}
    return _compared(decision, move, move, facts) | praise


def _compared(decision: Decision, played: Move, better: Move, facts: Sequence[Fact]) -> Json:
    return {
        "seq": decision.turn.seen.seq,
        "round": decision.turn.seen.round,
        "played": write_move(played),
        "better": write_move(better),
        "facts": [asdict(fact) for fact in facts],
        "choices": choices_of(decision),
    }


def choices_of(decision: Decision) -> list[Json]:
    """Each move with what it costs, and the card that it takes or gives up."""
    top = decision.turn.seen.top_discard
    return [
        {
            "move": write_move(move),
            "cost": round(decision.cost_of(move), 1),
            "card": move.card or top,
        }
        for move in decision.moves
    ]
