"""The bracket: the top seeds meet as late as can be, and get the byes."""

from collections.abc import Mapping, Sequence


def stages_for(players: int, seats: int) -> int:
    stages = 1
    while seats**stages < players:
        stages += 1
    return stages


def first_stage(by_seed: Sequence[int], seats: int) -> dict[int, tuple[int, ...]]:
    """The tables by their place in the bracket. A table of one is a bye."""
    seeds = [0]
    for _ in range(stages_for(len(by_seed), seats)):
        size = len(seeds)
        # Each band of seeds is dealt out in the opposite direction to the last.
        seeds = [
            band * size + (size - 1 - seed if band % 2 else seed)
            for seed in seeds
            for band in range(seats)
        ]
    return next_stage(
        {place: by_seed[seed] for place, seed in enumerate(seeds) if seed < len(by_seed)}, seats
    )


def next_stage(winners: Mapping[int, int], seats: int) -> dict[int, tuple[int, ...]]:
    """`winners` are by the place of their table. One that nobody goes on from is missing."""
    tables: dict[int, tuple[int, ...]] = {}
    for place, player in sorted(winners.items()):
        tables[place // seats] = (*tables.get(place // seats, ()), player)
    return tables
