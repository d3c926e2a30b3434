"""From the lines at the tables to the standings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from games.engine.rules import SEAT_COUNTS
from games.models.outcomes import Outcome

LOWEST_IN_DUPLICATE = -50
"""No stage scores less, and one that a player missed or left scores just that."""
CHINCHON_BONUS = 50
"""In duplicate, taken off the total, since a Chinchón ends the match early."""

NOT_THERE = (Outcome.ABSENT, Outcome.REMOVED)
"""These are behind everybody else at their table, whatever their place."""
UNFINISHED = (*NOT_THERE, Outcome.RESIGNED, Outcome.TIMED_OUT)
IN_A_GAME = (Outcome.PLAYED, Outcome.RESIGNED, Outcome.TIMED_OUT, Outcome.STOPPED)


class Line(NamedTuple):
    """One player at one table."""

    player: int
    outcome: Outcome
    place: int = 1
    points: int | None = None
    """The total of their cards, if a round was finished."""
    seat: int = 0
    margin: float | None = None
    """In duplicate: the mean total of the others who finished, less their own."""


Table = Sequence[Line]
Stage = Sequence[Table]


@dataclass(frozen=True)
class Standing:
    place: int | None
    score: float
    opponents: float | None = None
    """The mean score of those met."""
    points: float | None = None
    """The mean total of cards in a game."""


def swiss_scores(stage: Stage) -> dict[int, Fraction]:
    """A point for each player placed below, and half for one level, scaled so that a win is 1."""

    def score(own: Line, table: Table) -> Fraction:
        others = [each for each in table if each is not own]
        if own.outcome in NOT_THERE or not others:
            return Fraction(own.outcome not in NOT_THERE)
        halves = sum(
            2 if each.outcome in NOT_THERE or each.place > own.place else each.place == own.place
            for each in others
        )
        return Fraction(halves, 2 * len(others))

    return {line.player: score(line, table) for table in stage for line in table}


def margins_of(totals: Mapping[int, int]) -> dict[int, float]:
    """Of those who finished a duplicate's table, by seat. One alone has none."""
    whole, others = sum(totals.values()), len(totals) - 1
    return {seat: (whole - own) / others - own for seat, own in totals.items() if others}


def same_cards(stage: Stage) -> dict[int, dict[int, Fraction]]:
    """By seat, the margins that can be compared: those of two or more players."""
    margins: dict[int, dict[int, Fraction]] = defaultdict(dict)
    for line in (line for table in stage for line in table):
        if line.outcome is Outcome.PLAYED and line.margin is not None:
            margin = Fraction(line.margin).limit_denominator(max(SEAT_COUNTS))
            margins[line.seat][line.player] = margin
    return {seat: same for seat, same in margins.items() if len(same) > 1}


def duplicate_scores(stage: Stage) -> dict[int, Fraction]:
    """A player's margin, less the mean margin of all who had that seat."""
    lowest = Fraction(LOWEST_IN_DUPLICATE)
    scores = {
        line.player: lowest if line.outcome in UNFINISHED else Fraction()
        for table in stage
        for line in table
    }
    for same in same_cards(stage).values():
        scores |= {player: max(lowest, own - _mean(same.values())) for player, own in same.items()}
    return scores


def going_on(table: Table, by_seed: Sequence[int], advance: int) -> list[int]:
    """The best first. Equal places go by the fewer points, and then by the higher seed."""
    there = [line for line in table if line.outcome not in NOT_THERE]
    there.sort(key=lambda line: (line.place, line.points or 0, by_seed.index(line.player)))
    return [line.player for line in there[: places_to_go_on(len(table), advance)]]


def places_to_go_on(players: int, advance: int) -> int:
    """Somebody goes out at every table, or a knockout might never end."""
    return max(1, min(advance, players - 1))


def knockout_scores(stage: Stage, by_seed: Sequence[int], advance: int) -> dict[int, Fraction]:
    """1 for those who go on."""
    go_on = {player for table in stage for player in going_on(table, by_seed, advance)}
    return {line.player: Fraction(line.player in go_on) for table in stage for line in table}


def who_took_part(stages: Sequence[Stage]) -> set[int]:
    """Those who came to a table. Nobody did, if no game was played at all."""
    tables = [table for stage in stages for table in stage]
    played = {line.player for table in tables for line in table if line.outcome in IN_A_GAME}
    waited = (line for table in tables if len(table) > 1 for line in table)
    return played and played | {line.player for line in waited if line.outcome is Outcome.BYE}


def _totals(
    players: Sequence[int], stages: Sequence[Stage], scores: Iterable[Mapping[int, Fraction]]
) -> dict[int, Fraction]:
    """A bye gains nothing for somebody who then turns out never to have been there."""
    totals = dict.fromkeys(players, Fraction())
    for stage_scores in scores:
        for player, score in stage_scores.items():
            totals[player] += score
    lines = [(line, len(table)) for stage in stages for table in stage for line in table]
    missed = {line.player for line, _ in lines if line.outcome in NOT_THERE}
    came = {line.player for line, size in lines if line.outcome not in NOT_THERE and size > 1}
    came |= {line.player for line, _ in lines if line.outcome in IN_A_GAME}
    return totals | {player: min(totals[player], Fraction()) for player in missed - came}


def by_score(
    players: Sequence[int],
    stages: Sequence[Stage],
    scores: Iterable[Mapping[int, Fraction]],
    removed: Collection[int] = (),
) -> dict[int, Standing]:
    """Ties go by the opponents' scores, the fewer unfinished tables, and the fewer card points."""
    totals = _totals(players, stages, scores)
    met: dict[int, list[Fraction]] = defaultdict(list)
    points: dict[int, list[Fraction]] = defaultdict(list)
    unfinished = Counter[int]()
    for table in (table for stage in stages for table in stage):
        for line in table:
            met[line.player] += [totals[each.player] for each in table if each is not line]
            unfinished[line.player] += line.outcome in UNFINISHED
            if line.outcome is Outcome.PLAYED and line.points is not None:
                points[line.player].append(Fraction(line.points))
    opponents = {player: _mean(met[player]) for player in players if met[player]}
    cards = {player: _mean(points[player]) for player in players if points[player]}
    worst = float("inf")
    places = places_by(
        {
            each: (
                -totals[each],
                -opponents.get(each, -worst),
                unfinished[each],
                cards.get(each, worst),
            )
            for each in who_took_part(stages).difference(removed)
        }
    )
    return {
        each: Standing(
            places.get(each), float(totals[each]), _real(opponents, each), _real(cards, each)
        )
        for each in players
    }


def by_progress(
    players: Sequence[int],
    stages: Sequence[Stage],
    scores: Iterable[Mapping[int, Fraction]],
    final: Table,
    removed: Collection[int] = (),
) -> dict[int, Standing]:
    """For a knockout. Those who went out in one stage before the final tie."""
    passed = _totals(players, stages, scores)
    in_the_final = {line.player: (line.outcome in NOT_THERE, line.place) for line in final}
    places = places_by(
        {
            each: (-passed[each], in_the_final.get(each, (True, 99)))
            for each in who_took_part(stages).difference(removed)
        }
    )
    return {each: Standing(places.get(each), float(passed[each])) for each in players}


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
