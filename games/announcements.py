"""Changing a table under its lock, and telling those who watch it."""

from django.db.models import F

from accounts.live.hub import announce
from games.models import Table

TABLES_GROUP = "tables"
"""Hears of every change that may show in a list of tables."""


def table_group(table_id: int) -> str:
    return f"table.{table_id}"


def revise(table_id: int) -> None:
    """Locks the table until the transaction ends, and has its viewers read it again after that.

    Whoever needs both locks takes this one before the game's.
    """
    Table.objects.filter(pk=table_id).update(revision=F("revision") + 1)
    announce(table_group(table_id), {"type": "revised"})


def announce_listing() -> None:
    announce(TABLES_GROUP, {"type": "changed"})
