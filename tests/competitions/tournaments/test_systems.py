from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from competitions.tournaments.systems import knockout, round_robin, scoring, swiss
from competitions.tournaments.systems.scoring import Line
from games.models.outcomes import Outcome

pytestmark = pytest.mark.exhaustive

EVERY_SIZE = range(3, 257)
# Pairing a large field is slow, and only a small one can run out of opponents.
SWISS_SIZES = [*range(3, 41), 63, 64, 65, 255, 256]
PLAYED, ABSENT = Outcome.PLAYED, Outcome.ABSENT


def swiss_stages(size, seats, stages, seed=0):
    """Each stage's tables with what was known before it. The results are random."""
    chance, scores, met, rested = Random(seed), dict.fromkeys(range(size), 0.0), Counter(), set()
    for _ in range(stages):
        ranked = dict(sorted(scores.items(), key=lambda item: -item[1]))
        tables = swiss.pair(ranked, seats, met, rested)
        assert sorted(player for table in tables for player in table) == list(range(size))
        yield tables, ranked, met.copy(), set(rested)
        for table in tables:
            met.update(pairs_at(table))
            rested.update(table if len(table) == 1 else ())
            scores[chance.choice(table)] += 1


def pairs_at(table):
    return [frozenset(pair) for pair in combinations(table, 2)]


def repeats(tables, met):
    return sum(met[pair] for table in tables for pair in pairs_at(table))


def every_pairing(players, may_rest):
    if len(players) % 2:
        for resting in may_rest:
            yield from every_pairing([each for each in players if each != resting], ())
    elif not players:
        yield []
    else:
        for other in players[1:]:
            for rest in every_pairing([each for each in players[1:] if each != other], ()):
                yield [(players[0], other), *rest]


def test_in_twos_nobody_meets_twice_or_rests_twice_in_a_field_of_any_size():
    for size in SWISS_SIZES:
        stages = 2 if size == 255 else swiss.usual_stages(size, 2)
        for tables, _, met, rested in swiss_stages(size, 2, stages, seed=size):
            byes = [table[0] for table in tables if len(table) == 1]
            assert (repeats(tables, met), len(byes), rested.isdisjoint(byes)) == (0, size % 2, True)


@pytest.mark.parametrize("size", range(3, 11))
def test_a_second_meeting_comes_only_when_no_pairing_avoids_it(size):
    for seed in range(4):
        for tables, ranked, met, rested in swiss_stages(size, 2, size, seed):
            ways = every_pairing(list(ranked), set(ranked) - rested)
            assert repeats(tables, met) == min(repeats(way, met) for way in ways)


def test_like_scores_meet_and_the_last_player_rests():
    scores = {0: 2, 1: 2, 2: 1, 3: 1, 4: 0, 5: 0, 6: 0}
    assert swiss.pair(scores, 2, Counter()) == [(0, 1), (2, 3), (4, 5), (6,)]


def test_in_the_first_stage_the_top_half_meets_the_bottom_half():
    assert swiss.pair(dict.fromkeys(range(6), 0), 2, Counter()) == [(0, 3), (1, 4), (2, 5)]


@pytest.mark.parametrize("seats", [2, 3])
def test_blocked_players_are_kept_apart(seats):
    scores = dict.fromkeys(range(6), 0)
    pair = frozenset(swiss.pair(scores, seats, Counter())[0][:2])
    assert not any(pair <= set(table) for table in swiss.pair(scores, seats, Counter(), (), [pair]))


@pytest.mark.parametrize("seats", [3, 4, 8])
def test_larger_tables_are_as_equal_as_can_be_and_avoid_second_meetings(seats):
    for size in SWISS_SIZES if seats < 8 else (3, 9, 17, 40):
        for tables, _, met, _ in swiss_stages(size, seats, 3 if size <= 40 else 2, seed=size):
            sizes = [len(table) for table in tables]
            assert 2 <= min(sizes) <= max(sizes) <= min(seats, min(sizes) + 1)
            assert size < 20 or seats > 4 or repeats(tables, met) == 0


def test_a_bracket_gives_byes_to_the_top_seeds_and_ends_with_the_best_of_them():
    for size in EVERY_SIZE:
        tables = knockout.first_pairs(range(size))
        assert sorted(player for table in tables.values() for player in table) == list(range(size))
        byes = sorted(table[0] for table in tables.values() if len(table) == 1)
        assert byes == list(range(len(byes)))
        for _ in range(knockout.stages_for(size, 2) - 1):
            tables = knockout.next_pairs({at: min(table) for at, table in tables.items()})
            assert {len(table) for table in tables.values()} == {2}
        assert [sorted(table) for table in tables.values()] == [[0, 1]]


@pytest.mark.parametrize("seats", range(3, 9))
def test_a_knockouts_larger_tables_are_as_full_and_equal_as_can_be_and_end_in_one(seats):
    for size, advance in product([*range(3, 34), 100, 256], {1, 2, seats - 1}):
        players = list(range(size))
        for _ in range(knockout.stages_for(size, seats, advance)):
            tables = list(knockout.dealt_out(players, seats, Counter()).values())
            sizes = [len(table) for table in tables]
            assert (len(tables) - 1) * seats < len(players) == sum(sizes)
            assert 2 <= min(sizes) <= max(sizes) <= min(seats, min(sizes) + 1)
            best = (sorted(each)[: scoring.places_to_go_on(len(each), advance)] for each in tables)
            players = sorted(player for table in best for player in table)
        assert (len(tables), players[0]) == (1, 0)


@pytest.mark.parametrize("seats", range(2, 9))
def test_in_a_round_robin_everybody_meets_everybody(seats):
    for size in range(3, 33) if seats == 2 else (3, 7, 9, 13):
        stages = round_robin.schedule(size, seats)
        for stage in stages:
            assert sorted(player for table in stage for player in table) == list(range(size))
        met = Counter(pair for stage in stages for table in stage for pair in pairs_at(table))
        assert len(met) == size * (size - 1) // 2
        assert seats > 2 or set(met.values()) == {1}
    assert len(round_robin.schedule(9, 3)) == 4


def test_a_swiss_scores_the_share_of_the_others_placed_below():
    table = [Line(0, PLAYED, 1), Line(1, PLAYED, 2), Line(2, PLAYED, 2), Line(3, ABSENT, 4)]
    nobody = [Line(4, ABSENT, 2), Line(5, ABSENT, 2)]
    scores = scoring.swiss_scores([table, nobody, [Line(6, Outcome.BYE)]])
    assert scores == {0: 1, 1: Fraction(1, 2), 2: Fraction(1, 2), 3: 0, 4: 0, 5: 0, 6: 1}


def test_duplicate_takes_off_the_mean_margin_of_the_seat():
    def table(one, other, margin):
        return [
            Line(one, PLAYED, seat=0, margin=margin),
            Line(other, PLAYED, seat=1, margin=-margin),
        ]

    walkover = [Line(4, Outcome.BYE), Line(5, ABSENT)]
    scores = scoring.duplicate_scores([table(0, 1, 90), table(2, 3, 10), walkover])
    assert scores == {0: 40, 1: -40, 2: -40, 3: 40, 4: 0, 5: -50}


def test_ties_go_by_opponents_then_by_card_points():
    def table(winner, loser, points=0):
        return [Line(winner, PLAYED, 1, points), Line(loser, PLAYED, 2, 30)]

    stages = [[table(0, 1), table(2, 3), table(4, 5)], [table(0, 2), table(1, 4, 9), table(3, 5)]]
    standings = scoring.by_score(range(6), stages, map(scoring.swiss_scores, stages))
    # 1 and 2 met the winner, and 3 and 4 met the last. 2 scored fewer card points than 1.
    assert [standings[player].place for player in range(6)] == [1, 3, 2, 4, 4, 6]
