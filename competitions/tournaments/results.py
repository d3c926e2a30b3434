"""Reading the results from the tables, and correcting one. The caller holds the lock."""

from collections.abc import Mapping
from datetime import datetime
from statistics import fmean

from django.db.models import QuerySet

from accounts.models import User
from competitions.models import Entrant, Meeting, Result, Tournament
from competitions.tournaments import refusals, standings
from competitions.tournaments.systems.scoring import CHINCHON_BONUS, Outcome
from games.engine.state import Exit
from games.models import RoundResult, Seat, Table
from games.tables import assigning

MOST_ABSENCES = 2
_FIELDS = ["seat", "outcome", "place", "points", "margin"]


def waiting_tables(meetings: QuerySet[Meeting]) -> QuerySet[Table]:
    return Table.objects.filter(meeting__in=meetings.filter(is_done=False, call_at=None))


def go_on_without_the_absent(tournament: Tournament, now: datetime) -> None:
    for table_id in assigning.done_waiting(waiting_tables(tournament.meetings.all()), now):
        _start_with_those_who_came(tournament.meetings.get(table=table_id), table_id)


def _start_with_those_who_came(meeting: Meeting, table_id: int) -> None:
    if (seats := assigning.start_with_those_who_came(table_id)) is None:
        return
    results = list(meeting.results.select_related("entry"))
    for result in results:
        if result.seat not in seats:
            result.outcome, result.place = Outcome.ABSENT, len(results)
            _withdraw_if_often_absent(result.entry)
        elif (number := seats[result.seat]) is None:
            result.outcome = Outcome.UNOPPOSED
        else:
            result.seat = number
    Result.objects.bulk_update(results, _FIELDS)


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
    margins = _margins(table, seats) if table and table.policy.shares_deals and seats else {}
    for result in results:
        result.outcome = Outcome.PLAYED
        if seat := seats.get(result.seat):
            result.place, result.points = seat.place or 1, seat.total
            result.margin = margins.get(seat.number)
            if seat.exit in (Exit.RESIGNED, Exit.FORFEITED):
                result.outcome = Outcome.GAVE_UP
    Result.objects.bulk_update(results, _FIELDS)
    meeting.is_done, meeting.call_at = True, None
    meeting.save(update_fields=["is_done", "call_at"])


def _margins(table: Table, seats: Mapping[int, Seat]) -> dict[int, float]:
    """None for a match that was stopped, or that fewer than two played to its end."""
    gave_up = (Exit.RESIGNED, Exit.FORFEITED)
    totals = {number: seat.total for number, seat in seats.items() if seat.exit not in gave_up}
    if table.game.winner is None or len(totals) < 2:
        return {}
    last = RoundResult.objects.filter(game_id=table.pk).order_by("number").last()
    if last and last.result["chinchon"]:
        totals[table.game.winner] -= CHINCHON_BONUS
    return _margins_of(totals)


def _margins_of(totals: Mapping[int, int]) -> dict[int, float]:
    return {
        seat: fmean(total for other, total in totals.items() if other != seat) - own
        for seat, own in totals.items()
    }


def may_correct(tournament: Tournament, meeting: Meeting) -> bool:
    is_superseded = (
        tournament.system == Tournament.System.KNOCKOUT and meeting.stage < tournament.stage
    )
    is_void = tournament.state == Tournament.State.CANCELLED
    return meeting.is_done and meeting.number is not None and not (is_superseded or is_void)


def correct(
    tournament: Tournament,
    meeting: Meeting,
    values: Mapping[int, int | None],
    by: User,
    reason: str,
) -> None:
    """`values` are by result: its place, or in duplicate its margin. None is "did not come"."""
    if not may_correct(tournament, meeting):
        raise refusals.CannotCorrect
    results = list(meeting.results.all())
    before = list(meeting.results.values("entry", *_FIELDS))
    for result in results:
        if (value := values[result.pk]) is None:
            result.outcome, result.place, result.margin = Outcome.ABSENT, len(results), None
        elif tournament.system == Tournament.System.DUPLICATE:
            result.outcome, result.margin = Outcome.PLAYED, value
            result.place = 1 + sum(other is not None and other > value for other in values.values())
        else:
            result.outcome, result.place = Outcome.PLAYED, value
    Result.objects.bulk_update(results, _FIELDS)
    tournament.notes.create(author=by, text=reason, corrected=meeting, before=before)
    standings.refresh(tournament)
