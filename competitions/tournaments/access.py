"""Who may see a tournament, and who may run it."""

from django.http import Http404

from accounts.models import AnyUser
from competitions.models import Tournament
from competitions.tournaments.refusals import NotTheOrganiser


def access_tournament(user: AnyUser, code: str) -> Tournament:
    """The only way to load one for a user. Its address is its link; a club's needs more."""
    stored = Tournament.objects.select_related("organiser", "club", "season")
    tournament = stored.filter(code=code.lower()).first()
    if tournament and (tournament.access != Tournament.Access.CLUB or _is_known(user, tournament)):
        return tournament
    raise Http404


def _is_known(user: AnyUser, tournament: Tournament) -> bool:
    if not user.is_authenticated:
        return False
    return (
        is_of_the_club(user, tournament)
        or may_organise(user, tournament)
        or tournament.entries.filter(user=user.pk, seed__isnull=False).exists()
    )


def is_of_the_club(user: AnyUser, tournament: Tournament) -> bool:
    return bool(tournament.club and tournament.club.members.filter(user=user.pk or 0).exists())


def may_organise(user: AnyUser, tournament: Tournament) -> bool:
    """A club's admins may too, and its organiser only as long as they are a member."""
    if not user.is_authenticated:
        return False
    is_organiser = tournament.organiser_id == user.pk
    if not (club := tournament.club):
        return is_organiser
    return (club.members if is_organiser else club.admins).filter(user=user.pk).exists()


def require_organiser(user: AnyUser, tournament: Tournament) -> None:
    if not may_organise(user, tournament):
        raise NotTheOrganiser
