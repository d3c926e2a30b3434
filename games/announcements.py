"""Telling a table's viewers, and the lobby, that the table has changed."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F

from broadcast.hub import announce
from games.models import Attendance, Table

TABLES_GROUP = "tables"
"""The group that is told of every change that may show in a list of tables."""


def table_group(table_id: int) -> str:
    return f"table.{table_id}"


def revise(table_id: int) -> None:
    """Locks the table until the transaction ends, and has its viewers read it again after that.

    Whoever needs both locks takes this one before the game's.
    """
    Table.objects.filter(pk=table_id).update(revision=F("revision") + 1)
    announce_revision(table_id)


def announce_revision(table_id: int) -> None:
    announce(table_group(table_id), {"type": "revised"})


def revise_gatherings(gathering_ids: Collection[int], besides: int | None = None) -> None:
    """Has the viewers of all their tables read theirs again.

    Only after the commit, since these locks would be taken in no fixed order.
    """

    def revise_each() -> None:
        watched = Attendance.objects.filter(table__gathering__in=gathering_ids)
        for table_id in set(watched.values_list("table_id", flat=True)) - {besides}:
            revise(table_id)

    if gathering_ids:
        transaction.on_commit(revise_each)


def announce_listing() -> None:
    announce(TABLES_GROUP, {"type": "changed"})
