"""Working the standings out from the stored results, and storing them for the pages."""

from collections.abc import Iterable
from itertools import groupby

from competitions.models import Entrant, Meeting, Result, Tournament
from competitions.tournaments.systems import scoring
from competitions.tournaments.systems.scoring import Line, Outcome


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
    if tournament.system == Tournament.System.KNOCKOUT:
        standings = scoring.by_progress(players, stages, tournament.stages)
        scores = [_who_goes_on(stage, players) for stage in stages]
    else:
        is_swiss = tournament.system == Tournament.System.SWISS
        exact = list(map(scoring.swiss_scores if is_swiss else scoring.duplicate_scores, stages))
        standings = scoring.by_score(players, stages, exact)
        scores = [{player: float(score) for player, score in each.items()} for each in exact]

    # Only what has changed, since this runs whenever a table finishes.
    changed = [entry for entry in entries if _update(entry, vars(standings[entry.pk]))]
    Entrant.objects.bulk_update(changed, ["place", "score", "opponents", "points"])
    rescored = [
        result
        for stage, stage_scores in zip(meetings, scores, strict=True)
        for meeting in stage
        for result in meeting.results.all()
        if _update(result, {"score": stage_scores[result.entry_id]})
    ]
    Result.objects.bulk_update(rescored, ["score"])


def _who_goes_on(stage: scoring.Stage, by_seed: list[int]) -> dict[int, float]:
    winners = {scoring.winner_of(table, by_seed) for table in stage}
    return {line.player: float(line.player in winners) for table in stage for line in table}


def _update(row: Entrant | Result, values: dict[str, object]) -> bool:
    has_changed = any(getattr(row, name) != value for name, value in values.items())
    vars(row).update(values)
    return has_changed
