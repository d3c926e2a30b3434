"""A result that the organiser gives: of a table with real cards, or in place of a stored one."""

from collections.abc import Sequence

from accounts.models import User
from broadcast.nudges import Topic, nudge, nudge_followers
from competitions.lines import Typed
from competitions.models import Meeting, Result, Tournament
from competitions.tournaments import notices, refusals, results, slips, stages, standings
from competitions.tournaments.lock import changing_tournament
from games.models import Table
from games.models.outcomes import Outcome
from games.tables import assigning
from games.tables.lock import changing


def stored_lines(meeting: Meeting) -> list[Typed] | None:
    """None until the table has a result."""
    lines = meeting.results.all() if meeting.is_done else ()
    return [Typed(Outcome(each.outcome), each.place, each.points) for each in lines] or None


def mark_of(meeting: Meeting) -> str:
    """What a form carries, to tell whether another result came while it was open."""
    return ",".join(f"{each.entry_id}" for each in meeting.results.all()) + "".join(
        f"/{each.outcome.value}:{each.place}:{each.total}" for each in stored_lines(meeting) or ()
    )


def may_type(tournament: Tournament, meeting: Meeting) -> bool:
    return meeting.number is not None and tournament.state != Tournament.State.CANCELLED


def save(
    meeting: Meeting, lines: Sequence[Typed], by: User, reason: str = "", seen: str | None = None
) -> bool:
    """False if the table has these lines already. `seen` is the mark that the form carried."""
    with changing_tournament(meeting.tournament_id) as tournament:
        meeting = tournament.meetings.select_related("table").get(pk=meeting.pk)
        if not may_type(tournament, meeting):
            raise refusals.TournamentEnded
        if meeting.table and meeting.table.status == Table.Status.OVER:
            results.read(meeting)
        before = stored_lines(meeting)
        if before == list(lines):
            return False
        if seen not in (None, mark_of(meeting)):
            raise refusals.ResultChanged
        if before and not reason:
            raise refusals.ReasonNeeded
        _replace(tournament, meeting, lines, by, reason if before else "")
        return True


def _replace(
    tournament: Tournament, meeting: Meeting, lines: Sequence[Typed], by: User, reason: str
) -> None:
    stored = list(meeting.results.select_related("entry"))
    went_on = {each.entry_id for each in stored if each.score}
    before = list(meeting.results.values("entry", *results.FIELDS))
    has_new_places = [each.place for each in stored] != [line.place for line in lines]
    for result, line in zip(stored, lines, strict=True):
        result.outcome, result.place, result.points = line
    if meeting.table:
        _overrule(meeting.table, has_new_places or not meeting.is_done)
    results.store(meeting, stored)
    standings.refresh(tournament)
    if tournament.system == Tournament.System.KNOCKOUT and meeting.stage < tournament.stage:
        _send_others_on(tournament, meeting, went_on)
    if reason:
        note = tournament.notes.create(author=by, text=reason, corrected=meeting, before=before)
        notices.tell_of_correction(tournament, note, [each.entry.user_id for each in stored])
    nudge(Topic.TOURNAMENTS, *(each.entry.user_id for each in stored))
    nudge_followers("pad", meeting.pad_id)
    if tournament.is_running:
        stages.end_if_played(tournament)


def _overrule(table: Table, has_new_places: bool) -> None:
    assigning.stop(table.pk)
    if has_new_places:
        with changing(table.pk):
            Table.objects.filter(pk=table.pk).update(is_overruled=True)


def _send_others_on(tournament: Tournament, meeting: Meeting, went_on: set[int]) -> None:
    """The right player takes the wrong one's chair, unless that table has played already."""
    go_on = set(meeting.results.filter(score__gt=0).values_list("entry", flat=True))
    wrong, right = sorted(went_on - go_on), sorted(go_on - went_on)
    later = Result.objects.filter(meeting__stage__gt=meeting.stage, entry__in=wrong)
    is_too_late = later.exclude(meeting__is_done=False, meeting__table=None).exists()
    if len(wrong) != len(right) or is_too_late or later.count() != len(wrong):
        raise refusals.CannotCorrect
    for old, new in zip(wrong, right, strict=True):
        chair = later.select_related("meeting").get(entry=old)
        later.filter(entry=old).update(entry=new)
        slips.give_pads(tournament, [chair.meeting])
