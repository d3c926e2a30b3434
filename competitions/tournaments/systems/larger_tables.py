"""Seating a stage at tables of three or more, which no matching algorithm solves."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count, product

Pair = frozenset[int]

MOST_TRIES = 50_000


def sizes_for(players: int, seats: int) -> list[int]:
    """As few tables as will do, as equal as can be, so that nobody needs a bye."""
    tables = math.ceil(players / seats)
    return [players // tables + (number < players % tables) for number in range(tables)]


def seat(order: Sequence[int], seats: int, apart: Counter[Pair]) -> list[tuple[int, ...]]:
    sizes = sizes_for(len(order), seats)
    tables = _without_repeats(list(order), sizes, apart, count())
    if tables is None:
        players = iter(order)
        tables = [[next(players) for _ in range(size)] for size in sizes]
        lessen_repeats(tables, apart)
    return [tuple(table) for table in tables]


def lessen_repeats(tables: list[list[int]], apart: Counter[Pair]) -> None:
    while _swap_for_the_better(tables, apart):
        pass


def _without_repeats(
    left: list[int], sizes: list[int], apart: Counter[Pair], tries: Iterator[int]
) -> list[list[int]] | None:
    """The best player left gets the nearest whom they have not met. None if the search fails."""
    if not left:
        return []
    for size in sorted(set(sizes), reverse=True):
        other_sizes = sizes.copy()
        other_sizes.remove(size)
        for table in _completed(left[:1], left[1:], size, apart, tries):
            rest = [player for player in left if player not in table]
            if (tables := _without_repeats(rest, other_sizes, apart, tries)) is not None:
                return [table, *tables]
    return None


def _completed(
    table: list[int], others: list[int], size: int, apart: Counter[Pair], tries: Iterator[int]
) -> Iterator[list[int]]:
    if len(table) == size:
        yield table
        return
    for place, player in enumerate(others):
        if next(tries) > MOST_TRIES:
            return
        if not _cost(player, table, apart):
            yield from _completed([*table, player], others[place + 1 :], size, apart, tries)


def _swap_for_the_better(tables: list[list[int]], apart: Counter[Pair]) -> bool:
    """One pass, near tables first. False if no swap of two players lessens the repeats."""
    has_swapped = False
    for first, second in sorted(combinations(range(len(tables)), 2), key=lambda at: at[1] - at[0]):
        one, other = tables[first], tables[second]
        if not any(_cost(player, table, apart) for table in (one, other) for player in table):
            continue
        for here, there in product(range(len(one)), range(len(other))):
            stay, others_stay = one[:here] + one[here + 1 :], other[:there] + other[there + 1 :]
            now = _cost(one[here], stay, apart) + _cost(other[there], others_stay, apart)
            if _cost(other[there], stay, apart) + _cost(one[here], others_stay, apart) < now:
                one[here], other[there], has_swapped = other[there], one[here], True
    return has_swapped


def _cost(player: int, company: Sequence[int], apart: Counter[Pair]) -> int:
    return sum(apart[frozenset((player, other))] for other in company)
