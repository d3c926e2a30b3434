"""From the results at the tables to the standings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

LEAST_PENALTY = 25
"""In duplicate, for not coming or not finishing. It is more if somebody who played did worse."""
CHINCHON_BONUS = 50
"""In duplicate, taken off the total, since a Chinchón ends the match early."""


class Outcome(StrEnum):
    PLAYED = "played"
    GAVE_UP = "gave_up"
    ABSENT = "absent"
    UNOPPOSED = "unopposed"
    """A bye, or a table to which nobody else came."""


class Line(NamedTuple):
    """One player at one table."""

    player: int
    outcome: Outcome
    place: int = 1
    points: int | None = None
    """The total of their cards."""
    seat: int = 0
    margin: float | None = None
    """The mean total of the others at the table, less their own."""


Table = Sequence[Line]
Stage = Sequence[Table]


@dataclass(frozen=True)
class Standing:
    place: int
    score: float
    opponents: float | None = None
    """The mean score of those met."""
    points: float | None = None
    """The mean total of cards in a game."""


def swiss_scores(stage: Stage) -> dict[int, Fraction]:
    """A point for each player placed below, and half for one level, scaled so that a win is 1."""

    def score(own: Line, table: Table) -> Fraction:
        others = [each for each in table if each is not own]
        if own.outcome is Outcome.ABSENT or not others:
            return Fraction(own.outcome is not Outcome.ABSENT)
        halves = sum(
            2
            if each.outcome is Outcome.ABSENT or each.place > own.place
            else each.place == own.place
            for each in others
        )
        return Fraction(halves, 2 * len(others))

    return {line.player: score(line, table) for table in stage for line in table}


def duplicate_scores(stage: Stage) -> dict[int, Fraction]:
    """A player's margin, less the mean margin of all who had that seat."""
    lines = [line for table in stage for line in table]
    margins: dict[int, dict[int, Fraction]] = defaultdict(dict)
    for line in lines:
        if line.outcome is Outcome.PLAYED and line.margin is not None:
            margins[line.seat][line.player] = Fraction(line.margin).limit_denominator(6)
    scores = {
        player: margin - _mean(same.values())
        for same in margins.values()
        for player, margin in same.items()
    }
    penalty = min([Fraction(-LEAST_PENALTY), *scores.values()])
    missing = (Outcome.ABSENT, Outcome.GAVE_UP)
    others = {line.player: penalty if line.outcome in missing else Fraction() for line in lines}
    return others | scores


def by_score(
    players: Sequence[int], stages: Sequence[Stage], scores: Iterable[Mapping[int, Fraction]]
) -> dict[int, Standing]:
    """Ties go by the opponents' scores, then by card points. `scores` are those of each stage."""
    totals = dict.fromkeys(players, Fraction())
    for stage_scores in scores:
        for player, score in stage_scores.items():
            totals[player] += score
    met: dict[int, list[Fraction]] = defaultdict(list)
    points: dict[int, list[Fraction]] = defaultdict(list)
    for table in (table for stage in stages for table in stage):
        for line in table:
            met[line.player] += [totals[each.player] for each in table if each is not line]
            if line.outcome is Outcome.PLAYED and line.points is not None:
                points[line.player].append(Fraction(line.points))
    opponents = {player: _mean(met[player]) for player in players if met[player]}
    cards = {player: _mean(points[player]) for player in players if points[player]}
    worst = float("inf")
    merits = {
        player: (-totals[player], -opponents.get(player, -worst), cards.get(player, worst))
        for player in players
    }
    return {
        player: Standing(
            place, float(totals[player]), _real(opponents, player), _real(cards, player)
        )
        for player, place in places_by(merits).items()
    }


def winner_of(table: Table, by_seed: Sequence[int]) -> int | None:
    """After a game without a winner, the fewest points go on, and then the higher seed."""
    came = [line for line in table if line.outcome is not Outcome.ABSENT]
    ranked = sorted(
        came, key=lambda line: (line.place, line.points or 0, by_seed.index(line.player))
    )
    return ranked[0].player if ranked else None


def by_progress(by_seed: Sequence[int], stages: Sequence[Stage], last: int) -> dict[int, Standing]:
    """For a knockout of `last` stages. Those who went out in one stage before the final tie."""
    won = dict.fromkeys(by_seed, 0)
    in_the_final: dict[int, tuple[bool, int]] = {}
    for number, stage in enumerate(stages, start=1):
        for table in stage:
            if (winner := winner_of(table, by_seed)) is not None:
                won[winner] += 1
            if number == last:
                in_the_final = {
                    line.player: (line.outcome is Outcome.ABSENT, line.place) for line in table
                }
    merits = {player: (-won[player], in_the_final.get(player, (True, 99))) for player in by_seed}
    return {player: Standing(place, won[player]) for player, place in places_by(merits).items()}


def places_by(merits: Mapping[int, Any]) -> dict[int, int]:
    """The lowest merit first. Equals share a place."""
    first_with: dict[Any, int] = {}
    ranked = sorted(merits, key=merits.__getitem__)
    return {
        player: first_with.setdefault(merits[player], place)
        for place, player in enumerate(ranked, start=1)
    }


def _mean(values: Iterable[Fraction]) -> Fraction:
    listed = list(values)
    return sum(listed, Fraction()) / len(listed)


def _real(values: Mapping[int, Fraction], player: int) -> float | None:
    return float(values[player]) if player in values else None
