"""A table's guest list. Whoever changes it holds the table's lock."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.live.nudges import nudge
from accounts.models import User
from games.models import Guest, Table
from games.models.tables import new_code

LINK_LASTS = timedelta(minutes=30)


def welcome() -> QuerySet[Guest]:
    return Guest.objects.filter(removed=False, until__gt=timezone.now())


def holds() -> QuerySet[Guest]:
    return welcome().filter(holds_a_seat=True)


def add(table: Table, user: User, until: datetime, *, by_host: bool) -> None:
    """The host's entry holds a seat. Another player's never replaces it."""
    if by_host or not welcome().filter(table=table, user=user, by_host=True).exists():
        entry = {"until": until, "by_host": by_host, "holds_a_seat": by_host, "removed": False}
        table.guests.update_or_create(user=user, defaults=entry)


def drop(table: Table, user_id: int, *, by_host: bool) -> None:
    table.guests.filter(user=user_id, by_host=by_host, removed=False).delete()


def turn_out(table: Table, user: User) -> None:
    table.guests.update_or_create(user=user, defaults={"until": timezone.now(), "removed": True})


def link_of(table: Table) -> Guest | None:
    return welcome().filter(table=table, user=None).first()


def make_link(table: Table) -> Guest:
    until = timezone.now() + LINK_LASTS
    return link_of(table) or table.guests.create(
        token=new_code(), until=until, by_host=True, holds_a_seat=True
    )


def withdraw_link(table: Table) -> None:
    # The row stays, so that the link still leads those who came by it to their seats.
    welcome().filter(table=table, user=None).update(until=timezone.now(), holds_a_seat=False)


def nudge_guests(table: Table) -> None:
    """Has their pages take away an invitation that can no longer be accepted."""
    nudge(*table.guests.exclude(user=None).values_list("user_id", flat=True))
