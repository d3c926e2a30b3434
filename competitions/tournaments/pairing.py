"""Who meets whom in a tournament's next stage, by its system and what has been played."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations

from accounts import relations
from competitions.models import Entrant, Meeting, Tournament
from competitions.tournaments import standings
from competitions.tournaments.systems import knockout, swiss

Company = Sequence[Entrant | None]
"""By seat, with None for a computer. One player alone has a bye."""


def next_stage(tournament: Tournament) -> dict[int, Company]:
    """By position."""
    entries = {entry.pk: entry for entry in standings.taking_part(tournament) if entry.is_in}
    played = standings.finished_meetings(tournament)
    if tournament.system == Tournament.System.KNOCKOUT:
        tables = _of_the_bracket(tournament, list(entries), played)
        return {position: [entries[each] for each in table] for position, table in tables.items()}
    rested = {each.results.all()[0].entry_id for each in played if each.number is None}
    is_duplicate = tournament.system == Tournament.System.DUPLICATE
    # A duplicate compares tables, so a field that would fit at one is split into two.
    is_split = is_duplicate and 2 < len(entries) < fewest_for_two_tables(tournament.seats)
    seats = 2 if is_split else tournament.seats
    companies = [
        [entries[each] for each in table] for table in _by_score(seats, entries, played, rested)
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


def _of_the_bracket(
    tournament: Tournament, by_seed: list[int], played: list[Meeting]
) -> dict[int, tuple[int, ...]]:
    if not tournament.stage:
        return knockout.first_stage(by_seed, tournament.seats)
    winners = {
        meeting.position: result.entry_id
        for meeting in played
        for result in meeting.results.all()
        if meeting.stage == tournament.stage and result.score and result.entry_id in by_seed
    }
    return knockout.next_stage(winners, tournament.seats)


def _by_score(
    seats: int, entries: dict[int, Entrant], played: list[Meeting], rested: set[int]
) -> list[tuple[int, ...]]:
    met = Counter(
        frozenset((one.entry_id, other.entry_id))
        for meeting in played
        for one, other in combinations(meeting.results.all(), 2)
    )
    of_user = {entry.user_id: pk for pk, entry in entries.items() if entry.user_id}
    blocks = (pair for pair in relations.blocks_of(of_user) if pair <= of_user.keys())
    blocked = [frozenset(of_user[user] for user in pair) for pair in blocks]
    ranked = sorted(entries.values(), key=lambda entry: (entry.place or 0, entry.seed))
    scores = {entry.pk: entry.score for entry in ranked}
    return swiss.pair(scores, seats, met, rested, blocked)


def _in_new_seats(players: list[Entrant], seats: int, had: Counter[tuple[int, int]]) -> Company:
    """Each in a seat that they have had least often. Computers fill the table."""
    company = [*players, *[None] * (seats - len(players))]
    return min(
        permutations(company),
        key=lambda order: sum(had[each.pk, seat] for seat, each in enumerate(order) if each),
    )
