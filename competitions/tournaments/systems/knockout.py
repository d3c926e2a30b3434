"""A knockout's tables. At tables of two it is a bracket, whose top seeds get the byes."""

from collections import Counter
from collections.abc import Mapping, Sequence

from competitions.tournaments.systems import larger_tables
from competitions.tournaments.systems.larger_tables import Pair
from competitions.tournaments.systems.scoring import places_to_go_on

Tables = dict[int, tuple[int, ...]]
"""By their place in the bracket. A table of one is a bye."""


def stages_for(players: int, seats: int, advance: int = 1) -> int:
    stages = 1
    while players > seats:
        sizes = larger_tables.sizes_for(players, seats)
        players = sum(places_to_go_on(size, advance) for size in sizes)
        stages += 1
    return stages


def first_pairs(by_seed: Sequence[int]) -> Tables:
    seeds = [0]
    for _ in range(stages_for(len(by_seed), 2)):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return next_pairs({at: by_seed[seed] for at, seed in enumerate(seeds) if seed < len(by_seed)})


def next_pairs(winners: Mapping[int, int]) -> Tables:
    """`winners` are by the place of their table. One that nobody goes on from is missing."""
    tables: Tables = {}
    for place, player in sorted(winners.items()):
        tables[place // 2] = (*tables.get(place // 2, ()), player)
    return tables


def dealt_out(best_first: Sequence[int], seats: int, met: Counter[Pair]) -> Tables:
    """For larger tables, which need no bye. Each gets strong and weak players alike."""
    count = len(larger_tables.sizes_for(len(best_first), seats))
    tables: list[list[int]] = [[] for _ in range(count)]
    for rank, player in enumerate(best_first):
        lap, table = divmod(rank, count)
        tables[count - 1 - table if lap % 2 else table].append(player)
    larger_tables.lessen_repeats(tables, met)
    return dict(enumerate(map(tuple, tables)))
