"""What tournaments do by themselves: start, read results, begin the next stage."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from accounts import failures
from competitions.models import Meeting, Tournament
from competitions.tournaments import notices, refusals, results, stages, standings
from competitions.tournaments.lock import changing_tournament
from games.tables import assigning
from games.tables.deal_sets import unread_results

KEPT_WITHOUT_A_START = timedelta(days=30)


def advance_due(now: datetime) -> None:
    failures.for_each(advance, sorted(_with_work(now)))


def read(table_id: int) -> None:
    """With its tournament's other finished tables, so that the standings are made once."""
    with changing_tournament(Meeting.objects.get(table=table_id).tournament_id) as tournament:
        ended = tournament.meetings.filter(table__in=unread_results())
        for meeting in ended.select_related("table"):
            results.read(meeting)
        if tournament.is_running:
            standings.refresh(tournament)
            stages.end_if_played(tournament)


def _with_work(now: datetime) -> set[int]:
    is_near = Q(starts_at__range=(now, now + notices.REMINDED_BEFORE), is_reminded=False)
    is_forgotten = Q(starts_at=None, created_at__lte=now - KEPT_WITHOUT_A_START)
    is_time = Q(starts_at__lte=now, is_paused=False) | Q(starts_at__lte=now - stages.LONGEST_PAUSE)
    is_due = Q(state=Tournament.State.OPEN) & (is_time | is_near | is_forgotten)
    live = list(Tournament.objects.filter(is_due | Q(state=Tournament.State.RUNNING)))
    found = {each.pk for each in live if each.is_open or _is_break_over(each, now)}
    if playing := [each.pk for each in live if each.is_running and not each.stage_ended_at]:
        meetings = Meeting.objects.filter(tournament__in=playing, is_done=False)
        late = assigning.done_waiting(results.waiting_tables(meetings), now)
        due = meetings.filter(table__in=late)
        found.update(due.values_list("tournament", flat=True))
    return found


def _is_break_over(tournament: Tournament, now: datetime) -> bool:
    return (due_at := stages.next_stage_at(tournament)) is not None and due_at <= now


def advance(tournament_id: int) -> None:
    """One transaction, so a process that dies in it has changed nothing."""
    with changing_tournament(tournament_id) as tournament:
        now = timezone.now()
        if tournament.is_open:
            _remind_or_start(tournament, now)
        elif _is_break_over(tournament, now):
            stages.begin_next(tournament)
        elif tournament.is_running:
            results.go_on_without_the_absent(tournament, now)


def _remind_or_start(tournament: Tournament, now: datetime) -> None:
    if tournament.starts_at is None:
        if tournament.created_at <= now - KEPT_WITHOUT_A_START:
            stages.cancel(tournament)
    elif tournament.starts_at <= now:
        _start_at_its_time(tournament, now - tournament.starts_at)
    elif tournament.starts_at <= now + notices.REMINDED_BEFORE:
        notices.remind(tournament)
        tournament.is_reminded = True
        tournament.save(update_fields=["is_reminded"])


def _start_at_its_time(tournament: Tournament, late_by: timedelta) -> None:
    """With real cards the list may still be on paper, so it waits a day for the organiser."""
    if tournament.is_paused:
        if late_by >= stages.LONGEST_PAUSE:
            stages.cancel(tournament)
        return
    try:
        stages.start(tournament)
    except refusals.TooFewPlayers:
        if tournament.takes_names:
            Tournament.objects.filter(pk=tournament.pk).update(is_paused=True)
        else:
            stages.cancel(tournament)
