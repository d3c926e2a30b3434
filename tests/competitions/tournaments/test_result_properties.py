"""What holds for the results of every system, field and mix of outcomes."""

from random import Random

import pytest

from competitions.models import Tournament
from competitions.tournaments import organising, standings
from competitions.tournaments.systems import larger_tables, scoring
from competitions.tournaments.systems.scoring import Line
from games.models.outcomes import Outcome
from tests import tournaments as t

pytestmark = pytest.mark.exhaustive

LEAVING = (Outcome.ABSENT, Outcome.REMOVED, Outcome.RESIGNED, Outcome.TIMED_OUT)
BEHIND = {Outcome.RESIGNED: 1, Outcome.TIMED_OUT: 1, Outcome.ABSENT: 2, Outcome.REMOVED: 2}


def table_of(fates):
    """`fates` has each player's outcome and total. Gives the lines that a game would write."""
    merits = {
        player: (BEHIND.get(outcome, 0), 0 if outcome in BEHIND else total)
        for player, (outcome, total) in fates.items()
    }
    places = scoring.places_by(merits)
    finished = {player: total for player, (how, total) in fates.items() if how is Outcome.PLAYED}
    margins = scoring.margins_of(finished)
    return [
        Line(player, outcome, places[player], total, seat, margins.get(player))
        for seat, (player, (outcome, total)) in enumerate(fates.items())
    ]


def random_stage(chance, size, seats):
    players = iter(chance.sample(range(size), size))
    outcomes = [Outcome.PLAYED] * chance.choice([0, 4, 20]) + list(LEAVING)
    return [
        {next(players): (chance.choice(outcomes), chance.randint(-30, 150)) for _ in range(count)}
        for count in larger_tables.sizes_for(size, seats)
    ]


def ranked(system, size, stages):
    plan, players = Tournament(system=system, stages=len(stages) + 1, advance=2), list(range(size))
    lines = [[table_of(fates) for fates in stage] for stage in stages]
    scores = [standings.scores_of(plan, 1, stage, players) for stage in lines]
    if system == "knockout":
        return scoring.by_progress(players, lines, scores, ())
    return scoring.by_score(players, lines, scores)


@pytest.mark.parametrize("system", Tournament.System.values)
def test_leaving_never_pays_and_nobody_has_a_place_without_coming(system):
    for seed in range(300):
        chance = Random(seed)
        size, seats = chance.randint(3, 20), chance.randint(2, 8)
        stages = [random_stage(chance, size, seats) for _ in range(chance.randint(1, 3))]
        fates = [each for stage in stages for table in stage for each in table.items()]
        came = {player for player, (outcome, _) in fates if outcome not in scoring.NOT_THERE}
        found = ranked(system, size, stages)
        assert {player for player, each in found.items() if each.place} == came
        assert all(found[player].score <= 0 for player in set(found) - came)

        table = chance.choice(stages[-1])
        player = chance.choice(list(table))
        table[player] = (Outcome.PLAYED, chance.randint(151, 400))
        coming_last = ranked(system, size, stages)[player].score
        for outcome in LEAVING:
            table[player] = (outcome, chance.randint(-30, 0))
            assert ranked(system, size, stages)[player].score <= coming_last, (seed, outcome)


def test_who_could_not_be_compared_neither_gains_nor_loses():
    played = table_of({0: (Outcome.PLAYED, 10), 1: (Outcome.PLAYED, 52)})
    left = table_of({2: (Outcome.PLAYED, 0), 3: (Outcome.RESIGNED, 0)})
    assert scoring.duplicate_scores([played, left]) == {0: 0, 1: 0, 2: 0, 3: -50}


@pytest.mark.parametrize(
    ("system", "size", "seats", "advance"),
    [
        ("swiss", 7, 2, 1),
        ("swiss", 9, 4, 1),
        ("round_robin", 5, 2, 1),
        ("knockout", 6, 2, 1),
        ("knockout", 11, 5, 2),
    ],
)
def test_any_typed_result_is_saved_again_unchanged(client_of, ana, system, size, seats, advance):
    chance, client = Random(size), client_of(ana)
    names = [f"Player {letter}" for letter in "abcdefghijk"[:size]]
    cup = t.with_real_cards(ana, names, system=system, seats=seats, advance=advance, limit=100)
    while cup.is_running:
        for meeting in cup.meetings.filter(is_done=False):
            count = meeting.results.count()
            outcomes = [Outcome.PLAYED] * (count - 1) + [chance.choice([Outcome.PLAYED, *LEAVING])]
            chance.shuffle(outcomes)
            typed = {"outcome": outcomes, "total": chance.sample(range(-20, 99), count)}
            assert client.post(meeting.get_absolute_url(), typed).status_code == 302
        cup.refresh_from_db()
        if cup.is_running:
            organising.give_the_word(cup)
            cup.refresh_from_db()
    before = t.all_stored(cup)
    for meeting in cup.meetings.exclude(number=None):
        assert t.save_untouched(client, meeting).status_code == 302
    assert t.all_stored(cup) == before
    assert [entry.place for entry in cup.entries.all()].count(1) == 1
