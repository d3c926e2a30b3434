"""Who may see a club."""

from django.http import Http404

from accounts.models import AnyUser
from competitions.models import Club, Membership
from games.models import Claim


def access_club(user: AnyUser, code: str) -> Club:
    """The only way to load a club without its link. To others a private one does not exist."""
    club = Club.objects.filter(code=code.lower()).first()
    if club and (club.is_listed or _is_known_to(user, club)):
        return club
    raise Http404


def _is_known_to(user: AnyUser, club: Club) -> bool:
    if not user.is_authenticated:
        return False
    is_in = club.memberships.filter(user=user.pk).exists()
    claims = Claim.current().filter(claimant=user.pk, gathering__of_club__club=club)
    return is_in or club.tables.filter(seats__user=user.pk).exists() or claims.exists()


def shows_its_people(club: Club, own: Membership | None) -> bool:
    """To its members, and to whoever could join at once."""
    if club.is_listed or (own and own.is_member):
        return True
    return not (club.needs_approval or own)
