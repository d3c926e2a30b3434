"""What the deletion of an account does to its tournaments."""

from accounts.models import User
from competitions.models import Tournament
from competitions.tournaments import entering, organising, seasons

_LIVE = (Tournament.State.OPEN, Tournament.State.RUNNING)


def withdraw_everywhere(user: User) -> None:
    """Their results stay, without a name."""
    for tournament in Tournament.objects.filter(state__in=_LIVE, entries__user=user).order_by("pk"):
        entering.withdraw(tournament, user)


def give_up_seasons(user: User) -> None:
    for season in user.seasons_organised.filter(club=None, is_on=True):
        seasons.end(season)
    user.seasons_organised.update(organiser=None, description="")


def give_up_tournaments(user: User) -> None:
    """Each goes on if it can without its organiser."""
    for tournament in user.tournaments_organised.filter(state__in=_LIVE, club=None).order_by("pk"):
        if tournament.starts_at is None:
            organising.cancel(tournament)
        else:
            organising.set_paused(tournament, is_paused=False)
    user.tournaments_organised.update(organiser=None, description="")


def erase_notes(user: User) -> None:
    user.tournament_notes.announcements().delete()
    user.tournament_notes.update(author=None, text="")
