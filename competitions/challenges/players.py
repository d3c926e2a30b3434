"""A player's challenges, and what happens to them when the player registers or logs in."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import AnyUser, User
from competitions.challenges import counting
from competitions.models import Challenge, Entry
from games.guests.transfers import Transfer


def list_after_registering(instance: User, created: bool, update_fields: Any, **_: Any) -> None:
    """A guest registers in place, which saves their whole row."""
    if instance.is_member and not (created or update_fields):
        with transaction.atomic():
            for entry in counting.locked(instance.challenge_entries.filter(is_listed=False)):
                counting.list_if_due(entry)


def players_of(challenges: QuerySet[Challenge]) -> Q:
    """For a query of users."""
    entered = Entry.objects.filter(challenge__in=challenges).values("user")
    return Q(pk__in=entered) | Q(pk__in=challenges.values("creator"))


def among_friends_of(user: AnyUser) -> QuerySet[Challenge]:
    """Those that the user made or played, the latest first."""
    played = Entry.objects.filter(user=user.pk or 0, challenge__day=None).values("challenge")
    made = Challenge.objects.filter(creator=user.pk or 0).values("pk")
    return (
        Challenge.objects.filter(pk__in=played.union(made))
        .select_related("creator")
        .order_by("-pk")
    )


def move_entries(entries: QuerySet[Entry], transfer: Transfer) -> None:
    """An entry follows its game. That stays behind if the heir has an attempt of their own."""
    for entry in counting.locked(entries if transfer.is_whole else entries.none()):
        if transfer.heir.seats.filter(table=entry.table_id).exists():
            entry.user = transfer.heir
            entry.save(update_fields=["user"])
            counting.list_if_due(entry)
        else:
            counting.withdraw(entry)


def withdraw_all(user: User) -> None:
    for entry in counting.locked(user.challenge_entries.all()):
        counting.withdraw(entry)
