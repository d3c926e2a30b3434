"""Friends and blocks."""

from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.live.nudges import nudge
from accounts.models import AnyUser, Block, Friendship, User
from accounts.refusals import Refusal


class Unreachable(Refusal):
    """Worded so that it does not give a block away."""

    code = "unreachable"
    sentence = _("This player cannot be reached.")


class TooManyRequests(Refusal):
    code = "too_many_requests"
    sentence = _("Too many of your friend requests are unanswered. Withdraw some first.")


def friendship_of(one: int, other: int) -> Q:
    return Q(asker=one, asked=other) | Q(asker=other, asked=one)


def are_friends(one: int, other: int) -> bool:
    return Friendship.objects.filter(friendship_of(one, other), accepted=True).exists()


def friend_ids(user: User) -> set[int]:
    friendships = Friendship.objects.filter(Q(asker=user) | Q(asked=user), accepted=True)
    return {each for pair in friendships.values_list("asker", "asked") for each in pair} - {user.pk}


def is_blocked(user: AnyUser, others: Iterable[int | None]) -> bool:
    """Whether the user blocks, or is blocked by, any of the others."""
    ids = [other for other in others if other]
    either_way = Q(blocker=user.pk, blocked__in=ids) | Q(blocker__in=ids, blocked=user.pk)
    return user.is_authenticated and Block.objects.filter(either_way).exists()


def lock_pair(one: User, other: User) -> None:
    """Orders whatever the two do to each other at the same moment."""
    both = User.objects.filter(pk__in=[one.pk, other.pk]).order_by("pk")
    list(both.select_for_update(no_key=True).values_list("pk"))


@transaction.atomic
def befriend(user: User, other: User) -> None:
    """Sends a request, or accepts the one that the other sent."""
    lock_pair(user, other)
    if user == other or is_blocked(user, [other.pk]):
        raise Unreachable
    existing = Friendship.objects.filter(friendship_of(user.pk, other.pk))
    if existing.exists():
        existing.filter(asked=user).update(accepted=True)
    elif user.friendships_asked.filter(accepted=False).count() >= settings.CHINCHON_OPEN_REQUESTS:
        raise TooManyRequests
    else:
        Friendship.objects.create(asker=user, asked=other)
    nudge(user.pk, other.pk)


def unfriend(user: User, other: User) -> None:
    """Declines or withdraws a request, or ends a friendship."""
    Friendship.objects.filter(friendship_of(user.pk, other.pk)).delete()
    nudge(user.pk, other.pk)


@transaction.atomic
def block(user: User, other: User) -> None:
    lock_pair(user, other)
    if user == other:
        raise Unreachable
    Block.objects.get_or_create(blocker=user, blocked=other)
    unfriend(user, other)


def unblock(user: User, other: User) -> None:
    user.blocks_made.filter(blocked=other).delete()
