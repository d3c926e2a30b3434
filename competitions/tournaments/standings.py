"""Working the standings out from the stored results, and storing them for the pages."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from competitions.models import Entrant, Meeting, Result, Tournament
from competitions.tournaments.systems import scoring
from competitions.tournaments.systems.scoring import Line
from games.models.outcomes import Outcome


def taking_part(tournament: Tournament) -> list[Entrant]:
    """By seed, with those who have left since the start."""
    return list(tournament.entries.filter(seed__isnull=False).order_by("seed"))


def table_of(results: Iterable[Result]) -> list[Line]:
    return [
        Line(each.entry_id, Outcome(each.outcome), each.place, each.points, each.seat, each.margin)
        for each in results
    ]


def finished_meetings(tournament: Tournament) -> list[Meeting]:
    return list(tournament.meetings.filter(is_done=True).prefetch_related("results"))


def refresh(tournament: Tournament) -> None:
    """For a locked tournament."""
    entries = taking_part(tournament)
    players = [entry.pk for entry in entries]
    meetings = [list(same) for _, same in groupby(finished_meetings(tournament), lambda m: m.stage)]
    stages = [[table_of(each.results.all()) for each in stage] for stage in meetings]
    removed = [entry.pk for entry in entries if entry.state == Entrant.State.REMOVED]
    scores = [
        scores_of(tournament, same[0].stage, stage, players)
        for same, stage in zip(meetings, stages, strict=True)
    ]
    if tournament.system == Tournament.System.KNOCKOUT:
        final = stages[-1][0] if meetings and meetings[-1][0].stage == tournament.stages else ()
        standings = scoring.by_progress(players, stages, scores, final, removed)
    else:
        standings = scoring.by_score(players, stages, scores, removed)

    if tournament.state == Tournament.State.OVER:
        # Byes alone have won nothing.
        for pk in set(players).difference(scoring.who_took_part(stages)):
            standings[pk] = replace(standings[pk], score=min(0, standings[pk].score))

    # Only what has changed, since this runs whenever a table finishes.
    changed = [entry for entry in entries if _update(entry, vars(standings[entry.pk]))]
    Entrant.objects.bulk_update(changed, ["place", "score", "opponents", "points"])
    rescored = [
        result
        for stage, stage_scores in zip(meetings, scores, strict=True)
        for meeting in stage
        for result in meeting.results.all()
        if _update(result, {"score": float(stage_scores[result.entry_id])})
    ]
    Result.objects.bulk_update(rescored, ["score"])


def scores_of(
    tournament: Tournament, number: int, stage: scoring.Stage, by_seed: list[int]
) -> dict[int, Fraction]:
    if tournament.system == Tournament.System.KNOCKOUT:
        return scoring.knockout_scores(stage, by_seed, advance_in(tournament, number))
    is_duplicate = tournament.system == Tournament.System.DUPLICATE
    return (scoring.duplicate_scores if is_duplicate else scoring.swiss_scores)(stage)


def advance_in(tournament: Tournament, stage: int) -> int:
    return 1 if stage == tournament.stages else tournament.advance


def _update(row: Entrant | Result, values: dict[str, object]) -> bool:
    has_changed = any(getattr(row, name) != value for name, value in values.items())
    vars(row).update(values)
    return has_changed
