"""Bringing the site's database up to date, with one plain sentence if it cannot be used."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections

MIGRATION_LOCK = 0xC41C


@contextmanager
def using_the_database() -> Iterator[Any]:
    database: Any = connections[DEFAULT_DB_ALIAS]
    try:
        # Not through the pool, which would hide the reason behind a time-out.
        with closing(database.Database.connect(**database.get_connection_params())) as own:
            yield own
    except (OperationalError, database.Database.OperationalError) as error:
        reason = str(error).splitlines()[0]
        raise CommandError(f"The database cannot be used: {reason}.") from error
    finally:
        database.close()


def migrate() -> None:
    with using_the_database() as own:
        if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
            # Processes that start together take turns.
            own.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", interactive=False, verbosity=0)
