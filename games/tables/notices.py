"""Notices about a table, for those who are not looking at it. None holds a card or a chat line."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.push import outbox
from accounts.push.outbox import Kind, Notice
from games.models import Attendance, Seat, Table

LIFETIME = timedelta(minutes=10)


def tell(
    user_ids: Iterable[int | None],
    table: Table,
    kind: Kind,
    event: object,
    text: StrOrPromise,
    path: str = "",
) -> None:
    """`event` tells this occasion from others of its kind at the table."""
    if users := set(filter(None, user_ids)):
        there = Attendance.objects.filter(table__gathering=table.gathering_id, looking=True)
        looking = there.values_list("connection__user", flat=True)
        name, path = f"{kind} {table.pk} {event}", path or table.get_absolute_url()
        outbox.put(Notice(kind, name, table.code, text, path, LIFETIME), users.difference(looking))


def tell_of_newcomer(table: Table, newcomer: Seat, others: Iterable[Seat]) -> None:
    waiting = {each.user_id for each in others if each.on_call_until}
    waiting |= {table.host_id, table.gathering.host_id if not table.is_public else None}
    text = format_lazy(_("{name} has sat down at your table."), name=newcomer.name)
    tell(waiting - {newcomer.user_id}, table, Kind.SAT_DOWN, newcomer.pk, text)
