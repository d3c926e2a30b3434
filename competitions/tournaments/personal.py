"""A player's tournaments, for the export and the deletion of their data."""

from typing import Any

from accounts.models import User
from competitions.models import Tournament
from competitions.tournaments import entering, organising, seasons


def export(user: User) -> dict[str, Any]:
    entries = user.tournament_entries.order_by("pk")
    reports = user.reports_made.filter(subject_type__model="tournament")
    plan = ("name", "description", "system")
    return {
        "tournaments": entries.values(
            "tournament__code", "tournament__name", "state", "place", "score"
        ),
        "tournaments_organised": user.tournaments_organised.values("code", *plan, "starts_at"),
        "seasons_organised": user.seasons_organised.values(*plan, "weekday", "local_time"),
        "tournament_notes": user.tournament_notes.values("tournament__code", "text", "made_at"),
        "tournament_reports_made": reports.values("tournament__code", "made_at"),
    }


def forget(user: User) -> None:
    """Their results stay, without a name. What they organised goes on if it can without them."""
    live = Tournament.objects.filter(state__in=[Tournament.State.OPEN, Tournament.State.RUNNING])
    for tournament in live.filter(entries__user=user).order_by("pk"):
        entering.withdraw(tournament, user)
    for season in user.seasons_organised.filter(club=None, is_on=True):
        seasons.end(season)
    for tournament in live.filter(organiser=user, club=None).order_by("pk"):
        if tournament.starts_at is None:
            organising.cancel(tournament)
        else:
            organising.set_paused(tournament, is_paused=False)
    user.tournaments_organised.update(organiser=None, description="")
    user.seasons_organised.update(organiser=None, description="")
    user.tournament_notes.filter(corrected=None).delete()
    user.tournament_notes.update(author=None, text="")
