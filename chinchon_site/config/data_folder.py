"""The folder that holds the secret key, the static files and the embedded database."""

import errno
import os
import secrets
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

FULL_BELOW_BYTES = 256 * 1024


class FullDisk(CommandError):
    pass


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _cannot_write(folder, error) from error


def _cannot_write(folder: Path, error: OSError) -> ImproperlyConfigured:
    remedy = "make room on its disk" if error.errno == errno.ENOSPC else "make it writable"
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be written to ({error.strerror}); "
        f"{remedy}, or name another with CHINCHON_DATA_DIR."
    )


def is_full(folder: Path) -> bool:
    return shutil.disk_usage(folder).free < FULL_BELOW_BYTES


@contextmanager
def blaming_a_full_disk(folder: Path) -> Iterator[None]:
    """A full disk shows as many different errors. Use it inside any clean-up that frees room."""
    try:
        yield
    except Exception as error:
        if isinstance(error, FullDisk) or not (is_full(folder) or _says_full(error)):
            raise
        raise FullDisk(f"The disk of {folder} is full; make room and try again.") from error


def _says_full(error: BaseException | None) -> bool:
    # SQLite gives the room of a failed write back at once, so the disk no longer looks full.
    is_it = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return is_it or (error is not None and _says_full(error.__cause__))


def key_path(folder: Path) -> Path:
    return folder / "secret-key"


def secret_key(folder: Path) -> str:
    path = key_path(folder)
    if not path.exists():
        # Linked, so that processes that start together get one key.
        with _draft_of(folder, secrets.token_urlsafe(50)) as draft, suppress(FileExistsError):
            os.link(draft, path)
    try:
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be read ({error.strerror}).") from error


@contextmanager
def replacing_key(folder: Path, key: str) -> Iterator[None]:
    """Writes the key first, which may fail, and puts it in place if the block succeeds."""
    with _draft_of(folder, key) as draft:
        yield
        draft.replace(key_path(folder))


@contextmanager
def _draft_of(folder: Path, key: str) -> Iterator[Path]:
    draft = folder / f"draft-{secrets.token_hex(8)}"
    try:
        try:
            draft.touch(mode=0o600)
            with draft.open("w") as file:
                print(key, end="", file=file, flush=True)
                os.fsync(file.fileno())
        except OSError as error:
            raise _cannot_write(folder, error) from error
        yield draft
    finally:
        draft.unlink(missing_ok=True)
