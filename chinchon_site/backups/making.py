"""Making a backup while the site runs."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor

from chinchon_site.backups.copying import copy_all, migrate_file, opened
from chinchon_site.config import data_folder
from chinchon_site.server.migrating import using_the_database

KEY_TABLE = "backup_secret_key"


def back_up(path: Path) -> None:
    if path.exists():
        raise CommandError(f"{path} exists already; name a new file.")
    try:
        with using_the_database() as own, TemporaryDirectory(dir=path.parent) as folder:
            _require_a_site()
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            if connection.vendor == "sqlite":
                snapshot(own, draft)
            else:
                with opened(draft) as file:
                    migrate_file()
                    copy_all(DEFAULT_DB_ALIAS, file)
            _add_secret_key(draft)
            # Renamed last, so that a full disk leaves no half-written backup.
            draft.rename(path)
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from error


def snapshot(source: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        source.backup(copy)
        # One file, which can be read where nothing may be written beside it.
        copy.execute("PRAGMA journal_mode=DELETE")


def _require_a_site() -> None:
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        raise CommandError("The database is empty. Are the site's settings in the environment?")
    is_behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if is_behind and connection.vendor != "sqlite":
        raise CommandError("The database is of an earlier release; back it up with that one.")


def _add_secret_key(path: Path) -> None:
    """Logins depend on the key. One that is set in the environment is the host's to keep."""
    if data_folder.key_path(settings.DATA_DIR).exists():
        with closing(sqlite3.connect(path)) as backup, backup:
            key = data_folder.secret_key(settings.DATA_DIR)
            backup.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS value", [key])
