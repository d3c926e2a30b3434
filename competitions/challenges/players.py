"""What happens to a player's entries when they register, log in as a member, or are deleted."""

from typing import Any

from django.db import transaction

from accounts.models import User
from competitions.challenges import counting


def list_after_registering(instance: User, created: bool, update_fields: Any, **_: Any) -> None:
    """A guest registers in place, which saves their whole row."""
    if instance.is_member and not (created or update_fields):
        with transaction.atomic():
            for entry in counting.locked(instance.challenge_entries.filter(is_listed=False)):
                counting.list_if_due(entry)


def follow_guest(guest: User, member: User, **_: Any) -> None:
    """An entry follows its game. That stays behind if the member has an attempt of their own."""
    guest.challenges_made.update(creator=member)
    for entry in counting.locked(guest.challenge_entries.all()):
        if member.seats.filter(table=entry.table_id).exists():
            entry.user = member
            entry.save(update_fields=["user"])
            counting.list_if_due(entry)
        else:
            counting.withdraw(entry)


def forget(user: User) -> None:
    for entry in counting.locked(user.challenge_entries.all()):
        counting.withdraw(entry)
    user.challenges_made.update(creator=None)


def export(user: User) -> dict[str, Any]:
    facts = ("challenge__day", "table__code", "outcome", "margin", "round_margins")
    return {
        "challenges": user.challenge_entries.order_by("pk").values(*facts),
        "challenges_made": user.challenges_made.values("code", "preset", "created_at"),
    }
