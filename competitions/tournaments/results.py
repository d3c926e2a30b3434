"""Reading the lines of a table on the site. The caller holds the tournament's lock."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet

from competitions.models import Entrant, Meeting, Result, Tournament
from competitions.tournaments.systems import scoring
from games.models import RoundResult, Table
from games.models.outcomes import Outcome
from games.tables import assigning

MOST_ABSENCES = 2
FIELDS = ["seat", "outcome", "place", "points", "margin"]


def waiting_tables(meetings: QuerySet[Meeting]) -> QuerySet[Table]:
    return Table.objects.filter(meeting__in=meetings.filter(is_done=False))


def go_on_without_the_absent(tournament: Tournament, now: datetime) -> None:
    for table_id in assigning.done_waiting(waiting_tables(tournament.meetings.all()), now):
        _start_with_those_who_came(tournament.meetings.get(table=table_id), table_id)


def _start_with_those_who_came(meeting: Meeting, table_id: int) -> None:
    if (seats := assigning.start_with_those_who_came(table_id)) is None:
        return
    results = list(meeting.results.select_related("entry"))
    for result in results:
        if result.seat not in seats:
            is_removed = result.entry.state == Entrant.State.REMOVED
            result.outcome = Outcome.REMOVED if is_removed else Outcome.ABSENT
            result.place = len(seats) + 1
            _withdraw_if_often_absent(result.entry)
        elif (number := seats[result.seat]) is None:
            result.outcome = Outcome.BYE
        else:
            result.seat = number
    Result.objects.bulk_update(results, FIELDS)


def _withdraw_if_often_absent(entry: Entrant) -> None:
    if entry.is_in and entry.results.filter(outcome=Outcome.ABSENT).count() + 1 >= MOST_ABSENCES:
        entry.state = Entrant.State.WITHDRAWN
        entry.save(update_fields=["state"])


def read(meeting: Meeting) -> None:
    """A game that was stopped is a draw among those who were still in it."""
    Table.objects.filter(meeting=meeting).update(result_awaited=False)
    if meeting.is_done:
        return
    table, results = meeting.table, list(meeting.results.filter(outcome=""))
    seats = {seat.number: seat for seat in table.seats.all()} if table else {}
    has_totals = RoundResult.objects.filter(game_id=meeting.table_id or 0).exists()
    for result in results:
        # Without a seat, the table was stopped before its game began.
        result.outcome = Outcome.ABSENT
        if seat := seats.get(result.seat):
            result.outcome, result.place = seat.outcome, seat.place or 1
            result.points = seat.total if has_totals else None
    store(meeting, results)


def store(meeting: Meeting, results: Sequence[Result]) -> None:
    """Every line is written here, whether a game, a score pad or the organiser gave it."""
    if meeting.table and meeting.table.policy.shares_deals:
        margins = _margins(meeting.table, results)
        for result in results:
            result.margin = margins.get(result.seat) if result.outcome == Outcome.PLAYED else None
    Result.objects.bulk_update(results, FIELDS)
    meeting.is_done = True
    meeting.save(update_fields=["is_done"])


def _margins(table: Table, results: Sequence[Result]) -> dict[int, float]:
    """Among those who played the match to its end, computers included."""
    finished = [each for each in results if each.outcome == Outcome.PLAYED]
    totals = {each.seat: each.points for each in finished if each.points is not None}
    places = {each.seat: each.place for each in finished}
    last = RoundResult.objects.filter(game_id=table.pk).order_by("number").last()
    if last and table.game.winner is not None:
        for seat in table.seats.filter(user=None).exclude(number__in=totals):
            if seat.outcome == Outcome.PLAYED:
                totals[seat.number], places[seat.number] = seat.total, seat.place or 0
        winner = table.game.winner
        if last.result["chinchon"] and places.get(winner) == 1 and winner in totals:
            totals[winner] -= scoring.CHINCHON_BONUS
    return scoring.margins_of(totals)
