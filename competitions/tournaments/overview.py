"""What the pages read of a tournament."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import BooleanField, Count, ExpressionWrapper, F, Prefetch, Q, QuerySet
from django.utils import timezone

from competitions import listed_names
from competitions.models import Entrant, Meeting, Result, Tournament
from competitions.tournaments import stages, standings
from competitions.tournaments.systems import scoring
from games.models import Seat

LIVE = (Tournament.State.OPEN, Tournament.State.RUNNING)


@dataclass(frozen=True)
class Present:
    """A player's part in the stage that is being played, or was last."""

    meeting: Meeting
    result: Result
    seat: Seat | None
    """While it is theirs to play."""

    @property
    def is_called(self) -> bool:
        return bool(self.seat and self.seat.nonce is None)


def ranked(tournament: Tournament) -> list[Entrant]:
    shown = tournament.entries.filter(Q(seed__isnull=False) | Q(state=Entrant.State.IN))
    is_removed = ExpressionWrapper(Q(state=Entrant.State.REMOVED, place=None), BooleanField())
    in_order = shown.order_by(is_removed, "-score", F("place").asc(nulls_last=True), "seed", "pk")
    return list(in_order.select_related("user"))


def with_players(meetings: QuerySet[Meeting]) -> QuerySet[Meeting]:
    results = Prefetch("results", Result.objects.select_related("entry__user"))
    return meetings.select_related("table").defer("table__rules").prefetch_related(results)


def stages_of(tournament: Tournament) -> list[list[Meeting]]:
    meetings = with_players(tournament.meetings.all())
    return [list(same) for _, same in groupby(meetings, lambda meeting: meeting.stage)]


def present_meetings(tournament: Tournament) -> list[Meeting]:
    return list(
        with_players(tournament.meetings.filter(stage=tournament.stage)).select_related("pad")
    )


def seating(meetings: Sequence[Meeting]) -> list[tuple[str, int | None]]:
    """Each player with the number of their table, by name. A bye has none."""
    seats = [
        (each.entry.name, meeting.number) for meeting in meetings for each in meeting.results.all()
    ]
    return sorted(seats, key=lambda seat: listed_names.key_of(seat[0]))


def comparisons(stage: Sequence[Meeting]) -> list[list[Result]]:
    """For a duplicate's stage, those who held the same cards and finished."""
    finished = [meeting.results.all() for meeting in stage if meeting.is_done]
    by_entry = {result.entry_id: result for results in finished for result in results}
    same = scoring.same_cards([standings.table_of(results) for results in finished])
    return [[by_entry[entry_id] for entry_id in same[seat]] for seat in sorted(same)]


def not_compared(stage: Sequence[Meeting]) -> list[Result]:
    """Empty while a table still plays, which may yet give them a comparison."""
    if not all(meeting.is_done for meeting in stage):
        return []
    compared = {result.pk for same in comparisons(stage) for result in same}
    results = (result for meeting in stage for result in meeting.results.all())
    return [
        each
        for each in results
        if each.pk not in compared and each.outcome not in scoring.UNFINISHED
    ]


def present_part(tournament: Tournament, entry: Entrant | None) -> Present | None:
    if not (entry and tournament.is_running):
        return None
    own = entry.results.filter(meeting__stage=tournament.stage).select_related("meeting__table")
    if not (result := own.first()):
        return None
    seats = Seat.objects.in_play().filter(table=result.meeting.table_id or 0, user=entry.user_id)
    return Present(result.meeting, result, seats.first())


def is_knocked_out(tournament: Tournament, entry: Entrant | None) -> bool:
    if not entry or tournament.system != Tournament.System.KNOCKOUT:
        return False
    return entry.results.filter(score=0).exists()


def tables_in_play(tournament: Tournament) -> int:
    return tournament.meetings.filter(is_done=False).count()


def seconds_to_next_stage(tournament: Tournament) -> int | None:
    due_at = None if tournament.is_paused else stages.next_stage_at(tournament)
    return max(0, round((due_at - timezone.now()).total_seconds())) if due_at else None


def with_sizes(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    counted = Q(entries__state=Entrant.State.IN) | Q(entries__seed__isnull=False)
    return tournaments.annotate(size=Count("entries", filter=counted))


def soonest_first(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    live = with_sizes(tournaments.filter(state__in=LIVE))
    return live.order_by(F("starts_at").asc(nulls_last=True), "-pk")


def latest_finished(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return with_sizes(tournaments.filter(state=Tournament.State.OVER)).order_by("-starts_at")
