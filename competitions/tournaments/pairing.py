"""Who meets whom in a tournament's next stage, by its system and what has been played."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from math import inf

from accounts import relations
from competitions.models import Entrant, Meeting, Tournament
from competitions.tournaments import standings
from competitions.tournaments.systems import knockout, round_robin, swiss
from competitions.tournaments.systems.larger_tables import Pair

System = Tournament.System

Company = Sequence[Entrant | None]
"""By seat, with None for a computer. One player alone has a bye."""


def stages_needed(tournament: Tournament, players: int) -> int:
    match tournament.system:
        case System.KNOCKOUT:
            return knockout.stages_for(players, tournament.seats, tournament.advance)
        case System.ROUND_ROBIN:
            return len(round_robin.schedule(players, tournament.seats))
    return tournament.stages or swiss.usual_stages(players, tournament.seats)


def next_stage(tournament: Tournament) -> dict[int, Company]:
    """By position."""
    field = standings.taking_part(tournament)
    entries = {entry.pk: entry for entry in field if entry.is_in}
    if tournament.system == System.ROUND_ROBIN:
        return _of_the_schedule(tournament, field)
    played = standings.finished_meetings(tournament)
    if tournament.system == System.KNOCKOUT:
        tables = _of_the_knockout(tournament, list(entries), played)
        return {position: [entries[each] for each in table] for position, table in tables.items()}
    rested = {each.results.all()[0].entry_id for each in played if each.number is None}
    is_duplicate = tournament.system == System.DUPLICATE
    # A duplicate compares tables, so a field that would fit at one is split into two.
    is_split = is_duplicate and 2 < len(entries) < fewest_for_two_tables(tournament.seats)
    seats = 2 if is_split else tournament.seats
    # A latecomer has come to play, and would get no place for a bye alone.
    late = entries.keys() - {each.entry_id for old in played for each in old.results.all()}
    no_bye = rested | late if entries.keys() - rested - late else rested
    companies = [
        [entries[each] for each in table] for table in _by_score(seats, entries, played, no_bye)
    ]
    is_second_bye = len(companies) > 1 and len(companies[-1]) == 1 and companies[-1][0].pk in rested
    if is_duplicate:
        had = Counter((each.entry_id, each.seat) for old in played for each in old.results.all())
        return {
            position: _in_new_seats(company, seats, had)
            if len(company) > 1 or is_second_bye or is_split
            else company
            for position, company in enumerate(companies)
        }
    if is_second_bye:
        # Everybody has had a bye, so the odd player makes a table of three.
        odd = companies.pop()
        companies[-1] += odd
    return dict(enumerate(companies))


def fewest_for_two_tables(seats: int) -> int:
    """Each needs two people; computers fill the rest."""
    return max(seats + 1, 4)


def _of_the_schedule(tournament: Tournament, field: list[Entrant]) -> dict[int, Company]:
    """It holds for the whole tournament, so somebody whose opponent has left gets a bye."""
    stage = round_robin.schedule(len(field), tournament.seats)[tournament.stage]
    companies = ([field[each] for each in table if field[each].is_in] for table in stage)
    return dict(enumerate(sorted(filter(None, companies), key=lambda each: len(each) == 1)))


def _of_the_knockout(
    tournament: Tournament, by_seed: list[int], played: list[Meeting]
) -> knockout.Tables:
    if not tournament.stage:
        if tournament.seats == 2:
            return knockout.first_pairs(by_seed)
        return knockout.dealt_out(by_seed, tournament.seats, Counter())
    last = [meeting for meeting in played if meeting.stage == tournament.stage]
    going_on = [
        (result.place, by_seed.index(result.entry_id), meeting.position, result.entry_id)
        for meeting in last
        for result in meeting.results.all()
        if result.score and result.entry_id in by_seed
    ]
    if tournament.seats == 2:
        return knockout.next_pairs({position: entry for *_, position, entry in going_on})
    best_first = [entry for *_, entry in sorted(going_on)]
    return knockout.dealt_out(best_first, tournament.seats, _met_at(last)) if going_on else {}


def _met_at(meetings: list[Meeting]) -> Counter[Pair]:
    return Counter(
        frozenset((one.entry_id, other.entry_id))
        for meeting in meetings
        for one, other in combinations(meeting.results.all(), 2)
    )


def _by_score(
    seats: int, entries: dict[int, Entrant], played: list[Meeting], rested: set[int]
) -> list[tuple[int, ...]]:
    of_user = {entry.user_id: pk for pk, entry in entries.items() if entry.user_id}
    blocks = (pair for pair in relations.blocks_of(of_user) if pair <= of_user.keys())
    blocked = [frozenset(of_user[user] for user in pair) for pair in blocks]
    ranked = sorted(
        entries.values(), key=lambda entry: (-entry.score, entry.place or inf, entry.seed)
    )
    scores = {entry.pk: entry.score for entry in ranked}
    return swiss.pair(scores, seats, _met_at(played), rested, blocked)


def _in_new_seats(players: list[Entrant], seats: int, had: Counter[tuple[int, int]]) -> Company:
    """Each in a seat that they have had least often. Computers fill the table."""
    # Imported late: it takes a fifth of a second to load, and most processes never pair.
    import networkx

    graph = networkx.Graph()
    for (number, each), seat in product(enumerate(players), range(seats)):
        weight = had[each.pk, seat] * seats**2 + abs(seat - number)
        graph.add_edge(seat, seats + number, weight=weight)
    taken = dict(map(sorted, networkx.min_weight_matching(graph)))
    return [players[taken[seat] - seats] if seat in taken else None for seat in range(seats)]
