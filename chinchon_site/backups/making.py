"""Making a backup while the site runs."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from chinchon_site.backups.copying import copy_all, migrate_file, opened
from chinchon_site.config import data_folder
from chinchon_site.server.migrating import is_sound, using_the_database

KEY_TABLE = "backup_secret_key"


def back_up(path: Path) -> None:
    if path.is_dir():
        raise CommandError(f"{path} is a folder; name a new file, or add --keep N.")
    if not path.parent.is_dir():
        # Not made here: it may be a disk that is not mounted.
        raise CommandError(f"There is no folder {path.parent}; make it first.")
    if path.exists():
        raise CommandError(f"{path} exists already; name a new file.")
    try:
        with (
            using_the_database() as own,
            TemporaryDirectory(dir=path.parent) as folder,
            data_folder.blaming_a_full_disk(path.parent),
        ):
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
            with closing(sqlite3.connect(draft)) as written:
                if not is_sound(written):
                    raise CommandError(f"{path} came out damaged; check that disk.")
            # Renamed last, so that a full disk leaves no half-written backup.
            draft.rename(path)
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from error
    # A full data folder is a good reason to make a backup elsewhere, so it must not fail one.
    with suppress(OSError):
        last_backup_mark().touch()


def back_up_in_rotation(folder: Path, keep: int) -> Path:
    """Older backups are removed only once the new one is written and checked."""
    path = folder / f"chinchon-{timezone.now():%Y%m%d-%H%M%S}.backup"
    back_up(path)
    for old in sorted(folder.glob("chinchon-????????-??????.backup"))[:-keep]:
        old.unlink()
    return path


def last_backup_mark() -> Path:
    return Path(settings.DATA_DIR, "last-backup")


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
            # The site may be running on a backup that was copied into place.
            backup.execute(f"DROP TABLE IF EXISTS {KEY_TABLE}")
            backup.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS value", [key])
