"""Friends and blocks."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import AnyUser, Block, EndedRequest, Friendship, User
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge

# Of one player's requests or invitations to another. One refusal may be a slip of the finger.
MOST_DECLINED, MOST_UNACCEPTED = 2, 5
REQUESTS_REMEMBERED = timedelta(days=30)


class Unreachable(Refusal):
    """Worded so that it does not give a block away."""

    code = "unreachable"
    sentence = _("This player cannot be reached.")


class TooManyRequests(Refusal):
    code = "too_many_requests"
    sentence = _("Too many of your friend requests are unanswered. Withdraw some first.")


class AskedTooOften(Refusal):
    code = "asked_too_often"
    sentence = _("You have asked this player often enough. They can still ask you.")


def is_pestering(were_declined: Sequence[bool]) -> bool:
    """Takes, for each recent request that was not accepted, whether it was declined."""
    return sum(were_declined) >= MOST_DECLINED or len(were_declined) >= MOST_UNACCEPTED


def has_asked_too_often(user: User, other: User) -> bool:
    since = timezone.now() - REQUESTS_REMEMBERED
    ended = user.requests_ended.filter(asked=other, ended_at__gt=since)
    return is_pestering(list(ended.values_list("declined", flat=True)))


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


def blocked_by(user: User) -> QuerySet[User]:
    return User.objects.filter(is_active=True, blocks_met__blocker=user)


def blocks_of(user_ids: Iterable[int | None]) -> set[frozenset[int]]:
    """Each pair, with one of these users in it, of whom one blocks the other."""
    ids = [each for each in user_ids if each]
    blocks = Block.objects.values_list("blocker", "blocked")
    return set(map(frozenset, blocks.filter(Q(blocker__in=ids) | Q(blocked__in=ids))))


def lock_pair(one: User, other: User) -> None:
    """Locks both users, so that what they do to each other happens one thing at a time."""
    both = User.objects.filter(pk__in=[one.pk, other.pk]).order_by("pk")
    list(both.select_for_update(no_key=True).values_list("pk"))


@transaction.atomic
def befriend(user: User, other: User) -> None:
    """Sends a request, or accepts the one that the other sent."""
    lock_pair(user, other)
    if user == other or other.is_bot or is_blocked(user, [other.pk]):
        raise Unreachable
    existing = Friendship.objects.filter(friendship_of(user.pk, other.pk))
    if existing.exists():
        existing.filter(asked=user).update(accepted=True)
    elif has_asked_too_often(user, other):
        raise AskedTooOften
    elif user.friendships_asked.filter(accepted=False).count() >= settings.CHINCHON_OPEN_REQUESTS:
        raise TooManyRequests
    else:
        Friendship.objects.create(asker=user, asked=other)
    nudge(Topic.FRIENDS, user.pk, other.pk)


@transaction.atomic
def unfriend(user: User, other: User) -> None:
    """Declines or withdraws a request, or ends a friendship."""
    lock_pair(user, other)
    existing = Friendship.objects.filter(friendship_of(user.pk, other.pk))
    for asker, asked in existing.filter(accepted=False).values_list("asker", "asked"):
        EndedRequest.objects.create(asker_id=asker, asked_id=asked, declined=asked == user.pk)
    existing.delete()
    nudge(Topic.FRIENDS, user.pk, other.pk)


def put_aside(user: User, other: User) -> None:
    user.friendships_offered.filter(asker=other).update(put_aside=True)
    nudge(Topic.FRIENDS, user.pk)


@transaction.atomic
def block(user: User, other: User) -> None:
    lock_pair(user, other)
    if user == other:
        raise Unreachable
    Block.objects.get_or_create(blocker=user, blocked=other)
    unfriend(user, other)


def unblock(user: User, other: User) -> None:
    user.blocks_made.filter(blocked=other).delete()
    nudge(Topic.FRIENDS, user.pk, other.pk)
