"""Who is invited to a table, and which seats are held for them. Callers hold the table's lock."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.models.sanctions import FOR_GOOD
from broadcast.nudges import Topic, nudge
from games.models import Admission, Table
from games.models.tables import new_code

LINK_LIFETIME = timedelta(minutes=30)


def welcome() -> QuerySet[Admission]:
    return Admission.objects.filter(removed=False, until__gt=timezone.now())


def holds() -> QuerySet[Admission]:
    return welcome().filter(holds_a_seat=True)


def add(table: Table, user: User, until: datetime, *, by_host: bool) -> None:
    """Only the host's invitation holds a seat, and another player's does not replace it."""
    if by_host or not welcome().filter(table=table, user=user, by_host=True).exists():
        entry = {"until": until, "by_host": by_host, "holds_a_seat": by_host, "removed": False}
        table.admissions.update_or_create(user=user, defaults=entry)


def drop(table: Table, user_id: int, *, by_host: bool) -> None:
    table.admissions.filter(user=user_id, by_host=by_host, removed=False).delete()


def turn_out(table: Table, user: User) -> None:
    table.admissions.update_or_create(
        user=user, defaults={"until": timezone.now(), "removed": True}
    )


def link_of(table: Table) -> Admission | None:
    return welcome().filter(table=table, user=None).first()


def make_link(table: Table) -> Admission:
    """At a private table it lasts while the table waits; at a public one, for a time."""
    until = timezone.now() + LINK_LIFETIME if table.is_public else FOR_GOOD
    # At a table for friends it would keep them from the seats that the lobby offers.
    holds_a_seat = table.access != Table.Access.FRIENDS
    return link_of(table) or table.admissions.create(
        token=new_code(), until=until, by_host=True, holds_a_seat=holds_a_seat
    )


def withdraw_link(table: Table) -> None:
    # The row stays, so that the link still leads those who came by it to their seats.
    welcome().filter(table=table, user=None).update(until=timezone.now(), holds_a_seat=False)


def nudge_invitees(table: Table) -> None:
    """Has their pages take away an invitation that can no longer be accepted."""
    nudge(Topic.INVITATIONS, *table.admissions.values_list("user_id", flat=True))
