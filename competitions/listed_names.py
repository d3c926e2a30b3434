"""Players who are only a name. Each belongs to a club, or else to one tournament."""

from collections.abc import Iterable
from datetime import datetime

from django.utils.crypto import get_random_string

from accounts import nicknames
from accounts.models import User
from accounts.models.users import GUEST_MARK
from competitions.models import Club, Membership


def key_of(name: str) -> str:
    """Equal for names that differ only in case, spaces, accents or a guest's mark."""
    return nicknames.spellings(name.lstrip(GUEST_MARK))[0]


def by_name(people: Iterable[User]) -> dict[str, User]:
    """Of two alike, the member."""
    ordered = sorted((each for each in people if each.is_active), key=lambda each: each.is_member)
    return {key_of(each.name): each for each in ordered}


def of_club(club: Club | None) -> dict[str, User]:
    return by_name(User.objects.filter(pk__in=club.players.values("user"))) if club else {}


def add(name: str, club: Club | None) -> User:
    """For a locked club."""
    # No nickname can hold a #, so this one is free.
    user = User.objects.create_user(
        f"name#{get_random_string(14)}", is_guest=True, is_only_a_name=True, guest_name=name
    )
    if club:
        club.memberships.create(user=user, state=Membership.State.LISTED)
    return user


def forget_unused(now: datetime) -> None:
    """Those of no tournament and no counted game, as after a typing mistake."""
    User.objects.filter(is_only_a_name=True, tournament_entries=None, pad_lines=None).delete()
