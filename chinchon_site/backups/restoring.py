"""Putting a backup, of this release or an earlier one, into the site's database."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db import Error as DatabaseError
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from accounts.models import OutgoingMail, PushSubscription, User, WebProcess
from accounts.presence import living_processes
from chinchon_site.backups.copying import copy_all, migrate_file, opened
from chinchon_site.backups.making import KEY_TABLE, snapshot
from chinchon_site.config import data_folder
from chinchon_site.server.migrating import DamagedDatabase, is_sound, migrate

STILL_RUNNING = "The site is running; stop it first."


def restore(path: Path, *, replace: bool, is_live: bool = False) -> Path | None:
    """`is_live` is for a database that a server may still be using, rather than a backup.

    Gives the place of the site's own database, if that was damaged and has been put aside.
    """
    data = Path(settings.DATA_DIR)
    with ExitStack() as stack:
        # The copy is migrated, and the backup stays as it is.
        copy = Path(stack.enter_context(TemporaryDirectory(dir=data)), "copy")
        stack.enter_context(data_folder.blaming_a_full_disk(data))
        if key := _copy_and_read_key(path, copy):
            stack.enter_context(data_folder.replacing_key(data, key))
        file = stack.enter_context(opened(copy))
        _require_a_known_release(path, file)
        migrate_file()
        aside = _migrate_or_put_aside(replace)
        for alias in [DEFAULT_DB_ALIAS, file] if is_live else [DEFAULT_DB_ALIAS]:
            if living_processes().using(alias).exists():
                raise CommandError(STILL_RUNNING)
        if User.objects.exists() and not replace:
            raise CommandError("The database has players already; --replace erases them.")
        # The sweep then clears up after those processes, as after any that stopped.
        WebProcess.objects.using(file).update(stopping=True)
        _settle_whose_recipients(file, is_this_site=is_live)
        try:
            copy_all(file, DEFAULT_DB_ALIAS)
        except DatabaseError as error:
            reason = str(error).splitlines()[0]
            raise CommandError(f"Nothing was restored: {reason}.") from error
    return aside


def _settle_whose_recipients(alias: str, *, is_this_site: bool) -> None:
    """A backup that does not name its site's address may be another site's."""
    for model in (OutgoingMail, PushSubscription):
        rows = model.objects.using(alias)
        if is_this_site:
            rows.filter(site_url=None).update(site_url=settings.SITE_URL)
        else:
            rows.filter(site_url="").update(site_url=None)


def _migrate_or_put_aside(replace: bool) -> Path | None:
    try:
        migrate()
    except DamagedDatabase:
        if not replace:
            raise
    else:
        return None
    # Whether a server still uses it may be one of the things that can no longer be read.
    with suppress(DatabaseError):
        if living_processes().exists():
            raise CommandError(STILL_RUNNING)
    connections[DEFAULT_DB_ALIAS].close()
    aside = Path(f"{settings.SQLITE_PATH}.damaged-{timezone.now():%Y%m%d-%H%M%S}")
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{settings.SQLITE_PATH}{ending}").rename(f"{aside}{ending}")
    migrate()
    return aside


def _copy_and_read_key(path: Path, copy: Path) -> str | None:
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as backup:
            tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_master")}
            if "games_loggedmove" not in tables:
                raise CommandError(f"{path} is not a backup of this site.")
            if not is_sound(backup):
                raise CommandError(f"{path} is damaged.")
            snapshot(backup, copy)
            has_key = KEY_TABLE in tables
            return backup.execute(f"SELECT * FROM {KEY_TABLE}").fetchone()[0] if has_key else None
    except sqlite3.Error as error:
        raise CommandError(f"{path} cannot be read as a backup: {error}.") from error


def _require_a_known_release(path: Path, alias: str) -> None:
    loader = MigrationLoader(connections[alias])
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise CommandError(f"{path} is of a later release; upgrade first.")
