from datetime import UTC, datetime, timedelta
from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery
from django.db.models.functions import Coalesce

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


def fill(apps: Any, schema_editor: Any) -> None:
    """A table and its rematches become one gathering, with the id of the first."""
    connection = schema_editor.connection

    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(connection.alias)

    schema_editor.execute(
        "INSERT INTO games_gathering (id, host_id)"
        " SELECT id, host_id FROM games_table WHERE first_table_id IS NULL"
    )
    for statement in connection.ops.sequence_reset_sql(no_style(), [rows("Gathering").model]):
        schema_editor.execute(statement)
    rows("Table").update(gathering=Coalesce("first_table", "pk"))
    rows("Table").exclude(first_table=None).update(is_rematch=True)
    _one_waiting_table_each(rows)
    _move_admissions(rows)
    for old in rows("SeatClaim").filter(seat__user__isnull=False).select_related("seat__table"):
        rows("Claim").create(
            claimant_id=old.claimant_id,
            guest_id=old.seat.user_id,
            gathering_id=old.seat.table.gathering_id,
            ends_at=old.made_at + timedelta(minutes=10),
            refused=old.refused,
        )


def _one_waiting_table_each(rows: Any) -> None:
    """A series could branch where a table in its middle was deleted with its forgotten guests."""
    waiting = rows("Table").filter(status="waiting")
    later = waiting.filter(gathering=OuterRef("gathering"), pk__gt=OuterRef("pk"))
    for table in waiting.filter(Exists(later)):
        own = rows("Gathering").create(host_id=table.host_id)
        waiting.filter(pk=table.pk).update(gathering=own, is_rematch=False)


def _move_admissions(rows: Any) -> None:
    admissions, tables = rows("Admission"), rows("Table")
    admissions.update(gathering=Subquery(tables.filter(pk=OuterRef("table")).values("gathering")))
    # Each rematch had a copy of the removals, so only those of the latest table still hold.
    later = tables.filter(gathering=OuterRef("gathering"), pk__gt=OuterRef("table"))
    admissions.filter(Exists(later.exclude(status="cancelled")), removed=True).delete()
    same = admissions.filter(gathering=OuterRef("gathering"), user=OuterRef("user"))
    admissions.filter(Exists(same.filter(table__gt=OuterRef("table")))).delete()
    # Whoever sits at a private table belongs to its gathering.
    seated = admissions.filter(
        removed=False, table__seats__user=F("user"), table__seats__active=True
    )
    seated.exclude(table__access="anyone").update(until=FOR_GOOD)


class Migration(migrations.Migration):
    dependencies = [("games", "0012_gatherings")]

    operations = [migrations.RunPython(fill)]
