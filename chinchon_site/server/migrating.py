"""Bringing the site's database up to date, with one plain sentence if it cannot be used."""

import logging
import signal
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.db.migrations.recorder import MigrationRecorder

from chinchon_site.config.data_folder import blaming_a_full_disk

logger = logging.getLogger(__name__)

MIGRATION_LOCK = 0xC41C
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DamagedDatabase(CommandError):
    def __init__(self) -> None:
        super().__init__(
            f"The database {settings.SQLITE_PATH} is damaged. Put a backup in its place with "
            "`chinchon restore FILE --replace`, which keeps the damaged file beside it."
        )


def is_sound(database: sqlite3.Connection) -> bool:
    try:
        return bool(database.execute("PRAGMA quick_check").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in _DAMAGE:
            return False
        raise


@contextmanager
def using_the_database() -> Iterator[Any]:
    """Gives a connection of its own, to a database that can be reached and is not damaged."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    is_a_file = database.vendor == "sqlite"
    try:
        with (
            blaming_a_full_disk(Path(settings.DATA_DIR)) if is_a_file else nullcontext(),
            # Not through the pool, which would hide the reason behind a time-out.
            closing(database.Database.connect(**database.get_connection_params())) as own,
        ):
            if is_a_file and not is_sound(own):
                raise DamagedDatabase
            yield own
    except (OperationalError, database.Database.Error) as error:
        where = settings.SQLITE_PATH if is_a_file else "see DATABASE_URL"
        reason = str(error).splitlines()[0]
        raise CommandError(f"The database cannot be used ({where}): {reason}.") from error
    finally:
        database.close()


def encoding_fault(postgresql: Any) -> str:
    """Empty for UTF8. Any other encoding refuses some names, or counts their bytes as letters."""
    encoding = postgresql.info.parameter_status("server_encoding")
    if encoding == "UTF8":
        return ""
    return (
        f"The database's encoding is {encoding}, in which names with accents do not fit. Make it "
        "anew with `createdb --encoding UTF8 --locale C.UTF-8 --template template0`. If it holds "
        "a site, run `chinchon backup` before that, and `chinchon restore` after it."
    )


def migrate() -> None:
    with using_the_database() as own:
        if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
            if fault := encoding_fault(own):
                # A site that runs on it already must go on, until its host can move it.
                if not MigrationRecorder(connections[DEFAULT_DB_ALIAS]).has_table():
                    raise CommandError(fault)
                logger.error(fault)
            # Processes that start together take turns.
            own.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        # Ctrl+C waits, or it could fall between a migration and the note that it was made.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        try:
            call_command("migrate", interactive=False, verbosity=0)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
