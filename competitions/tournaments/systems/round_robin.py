"""A round robin's whole schedule, in which everybody meets everybody. Players count from 0."""

from collections import Counter
from functools import lru_cache
from itertools import combinations

from competitions.tournaments.systems import larger_tables
from competitions.tournaments.systems.larger_tables import Pair

Stage = list[tuple[int, ...]]


@lru_cache
def schedule(players: int, seats: int) -> list[Stage]:
    return _in_twos(players) if seats == 2 else _at_larger_tables(players, seats)


def _in_twos(players: int) -> list[Stage]:
    """Everybody meets once. In an odd field each has one bye."""
    turning = players - 1 + players % 2
    stages: list[Stage] = []
    for stage in range(turning):
        apart = range(1, turning // 2 + 1)
        pairs = [((stage + step) % turning, (stage - step) % turning) for step in apart]
        stages.append([*pairs, (stage, turning) if turning < players else (stage,)])
    return stages


def _at_larger_tables(players: int, seats: int) -> list[Stage]:
    """Most fields have no schedule without second meetings, so it goes on until all have met."""
    met, stages = Counter[Pair](), []
    while unmet := [pair for pair in combinations(range(players), 2) if not met[frozenset(pair)]]:
        left = Counter(player for pair in unmet for player in pair)
        # Two who have not met come first, so that every stage brings the end nearer.
        first = max(unmet, key=lambda pair: left[pair[0]] + left[pair[1]])
        rest = sorted(set(range(players)).difference(first), key=lambda each: (-left[each], each))
        stages.append(tables := larger_tables.seat([*first, *rest], seats, met))
        met = Counter(
            {*met, *(frozenset(pair) for each in tables for pair in combinations(each, 2))}
        )
    return stages
