"""Telling a table's viewers, and the lobby, that the table has changed."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, Q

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
    announce(table_group(table_id), {"type": "revised"})


def revise_series(series_ids: Collection[int], besides: int | None = None) -> None:
    """Has the viewers of a table and of all its rematches read theirs again.

    Only after the commit, since these locks would be taken in no fixed order.
    """

    def revise_each() -> None:
        of_series = Q(table__in=series_ids) | Q(table__first_table__in=series_ids)
        watched = Attendance.objects.filter(of_series).values_list("table_id", flat=True)
        for table_id in set(watched) - {besides}:
            revise(table_id)

    if series_ids:
        transaction.on_commit(revise_each)


def announce_listing() -> None:
    announce(TABLES_GROUP, {"type": "changed"})
