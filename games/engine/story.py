"""How a game stands and how it went, as a player would tell it."""

from collections.abc import Sequence
from statistics import fmean

from games.engine.observation import Observation
from games.engine.rules import NO_LIMIT, SHORT_GAME
from games.engine.state import Player
from games.engine.storing import Json

USUAL_LOST_ROUND = 20
TURNAROUND_FROM = 20
"""The points by which the winner must have been behind."""


def is_in_danger(player: Player, limit: int) -> bool:
    """Whether one usual lost round would put the player out."""
    has_a_limit = limit not in (NO_LIMIT, SHORT_GAME)
    return has_a_limit and player.exit is None and player.total + USUAL_LOST_ROUND > limit


def best_moment(seen: Observation, course: list[list[int | None]]) -> Json | None:
    """Of a game that has a winner. `course` has the totals after each round."""
    if seen.winner is None:
        return None
    if seen.result and seen.result.chinchon:
        return {"kind": "chinchon", "seat": seen.result.closer, "round": seen.round}
    rounds = [dict(_present(row)) for row in seen.sheet]
    return _turnaround(seen.winner, course) or _best_round(rounds)


def course_of(seen: Observation, returns: dict[tuple[int, int], int]) -> list[list[int | None]]:
    """`returns` are the points that coming back added, by seat and round."""
    totals = [0] * len(seen.players)
    course = []
    for number, row in enumerate(seen.sheet, start=1):
        for seat, points in _present(row):
            totals[seat] += points + returns.get((seat, number), 0)
        course.append([None if row[seat] is None else total for seat, total in enumerate(totals)])
    return course


def _present(row: Sequence[int | None]) -> list[tuple[int, int]]:
    return [(seat, points) for seat, points in enumerate(row) if points is not None]


def _turnaround(winner: int, course: list[list[int | None]]) -> Json | None:
    moments = []
    for number, row in enumerate(course[:-1], start=1):
        totals = dict(_present(row))
        own, leader = totals[winner], min(totals.values())
        if own - leader >= TURNAROUND_FROM:
            moments.append({"round": number, "points": own, "against": leader})
    worst = max(moments, key=lambda each: each["points"] - each["against"], default=None)
    return worst and {"kind": "turnaround", "seat": winner, **worst}


def _best_round(rounds: list[dict[int, int]]) -> Json | None:
    """The round in which somebody gained most on the others."""
    if not rounds:
        return None
    gains = {
        (number, seat): fmean(points[other] for other in points if other != seat) - points[seat]
        for number, points in enumerate(rounds, start=1)
        for seat in points
    }
    number, seat = max(gains, key=gains.__getitem__)
    points = rounds[number - 1]
    against = max(points[other] for other in points if other != seat)
    moment = {"round": number, "points": points[seat], "against": against}
    return {"kind": "round", "seat": seat, **moment}
