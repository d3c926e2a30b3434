"""Copying every row from one database to another of the same schema, of either kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

FILE = "file"
ROWS_AT_ONCE = 2000


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """Makes a SQLite file a database of Django's, and gives its alias."""
    added = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[FILE] = connections.configure_settings(added)[DEFAULT_DB_ALIAS]
    try:
        yield FILE
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def migrate_file() -> None:
    call_command("migrate", database=FILE, interactive=False, verbosity=0)


def copy_all(source: str, target: str) -> None:
    """Replaces the target's rows, all or nothing, with the source's as of one moment."""
    models = [each for each in apps.get_models(include_auto_created=True) if not each._meta.proxy]
    operations = connections[target].ops
    with transaction.atomic(source), transaction.atomic(target):
        if connections[source].vendor == "postgresql":
            connections[source].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            # Safe inside a transaction, also behind PgBouncer, and a table may not fit in memory.
            connections[source].settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
        tables = [model._meta.db_table for model in models]
        operations.execute_sql_flush(operations.sql_flush(no_style(), tables))
        for model in models:
            _copy_table(model, source, target)
        with connections[target].cursor() as cursor:
            for statement in operations.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Not `bulk_create`, which would stamp the `auto_now` fields anew.
    database, fields = connections[target], model._meta.concrete_fields
    quote = database.ops.quote_name
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} "
        f"({', '.join(quote(str(field.column)) for field in fields)}) "
        f"VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(source).order_by()
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            cursor.executemany(insert, batch)
