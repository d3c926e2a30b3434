"""Swiss pairing: like scores meet, and nobody meets twice while that can be avoided."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, groupby

from competitions.tournaments.systems import knockout, larger_tables
from competitions.tournaments.systems.larger_tables import Pair

Table = tuple[int, ...]

# The search for the best matching takes cubic time, so it begins with near neighbours.
FIRST_REACH = 8
BYE = -1


def usual_stages(players: int, seats: int) -> int:
    """Enough to leave one player who has won every table."""
    return max(knockout.stages_for(players, seats), 2)


def pair(
    scores: Mapping[int, float],
    seats: int,
    met: Counter[Pair],
    had_a_bye: Collection[int] = (),
    blocked: Collection[Pair] = (),
) -> list[Table]:
    """`scores` has the best player first. A table of one is a bye, and comes last.

    Blocked players are kept apart too, but not at the price of a second meeting.
    """
    order = _halves_against_each_other(scores, seats)
    apart = Counter(dict.fromkeys(blocked, 1))
    apart.update({each: times * len(order) for each, times in met.items()})
    if seats > 2 and len(order) > 1:
        return larger_tables.seat(order, seats, apart)
    may_rest = [player for player in order if player not in had_a_bye] or order
    return _in_twos(order, scores, apart, may_rest)


def _halves_against_each_other(scores: Mapping[int, float], seats: int) -> list[int]:
    """Within one score, neighbours in this order come from its different parts."""
    order = []
    for _, group in groupby(scores, key=scores.__getitem__):
        players = list(group)
        tables = math.ceil(len(players) / seats)
        order += [player for first in range(tables) for player in players[first::tables]]
    return order


def _in_twos(
    order: Sequence[int], scores: Mapping[int, float], apart: Counter[Pair], may_rest: Sequence[int]
) -> list[Table]:
    places = {player: place for place, player in enumerate(order)}
    worst_first = [player for player in reversed([*scores]) if player in may_rest]
    lowest = min(scores.values(), default=0)

    def costs(reach: int, *, with_repeats: bool) -> dict[tuple[int, int], int]:
        found = {}
        for one, other in combinations(order, 2):
            distance = places[other] - places[one]
            if distance <= reach and (with_repeats or not apart[frozenset((one, other))]):
                gap = round(100 * abs(scores[one] - scores[other]))
                found[one, other] = gap**2 * len(order) + distance
        for place, player in enumerate(worst_first[:reach] if len(order) % 2 else ()):
            gap = round(100 * (scores[player] - lowest))
            found[player, BYE] = (2 * gap**2 + place) * len(order)
        return found

    reach = FIRST_REACH
    while (pairs := _cheapest(costs(reach, with_repeats=False), len(order))) is None:
        if reach >= len(order):
            every = costs(reach, with_repeats=True)
            repeat = sum(every.values()) + 1
            dearer = {each: cost + repeat * apart[frozenset(each)] for each, cost in every.items()}
            pairs = _cheapest(dearer, len(order))
            break
        reach *= 2
    tables = [tuple(sorted(set(each) - {BYE}, key=places.__getitem__)) for each in pairs or ()]
    return sorted(tables, key=lambda table: (len(table) == 1, places[table[0]]))


def _cheapest(costs: dict[tuple[int, int], int], players: int) -> set[tuple[int, int]] | None:
    """None unless everybody is paired."""
    # Imported late: it takes a fifth of a second to load, and most processes never pair.
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*each, cost) for each, cost in costs.items())
    pairs: set[tuple[int, int]] = networkx.min_weight_matching(graph)
    return pairs if 2 * len(pairs) >= players else None
