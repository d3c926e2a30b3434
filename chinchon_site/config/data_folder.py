"""The folder that holds the secret key, the static files and the embedded database."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written to ({error.strerror}); "
            "name another with CHINCHON_DATA_DIR."
        ) from error


def key_path(folder: Path) -> Path:
    return folder / "secret-key"


def secret_key(folder: Path) -> str:
    path = key_path(folder)
    if not path.exists():
        # Written first and then linked, so that processes that start together get one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    try:
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be read ({error.strerror}).") from error
