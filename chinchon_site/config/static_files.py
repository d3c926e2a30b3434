"""Static files with hashed names, collected into the data folder."""

import fcntl
import hashlib
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    # Each pass settles one more level of modules that import each other.
    max_post_process_passes = 12


def collect_if_changed() -> None:
    digest = hashlib.sha256(django.__version__.encode())
    sources = Path(settings.RESOURCE_DIR, "static")
    for path in sorted(sources.rglob("*.*")):
        digest.update(bytes(path) + path.read_bytes())
    stamp = Path(settings.DATA_DIR, "static.sha256")
    manifest = Path(settings.STATIC_ROOT, "staticfiles.json")
    with stamp.open("a") as turn:
        # Processes that start together take turns.
        fcntl.flock(turn, fcntl.LOCK_EX)
        if not manifest.exists() or stamp.read_text() != digest.hexdigest():
            _forget_unhashed(sources)
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(digest.hexdigest())


def _forget_unhashed(sources: Path) -> None:
    """Django would skip a file whose copy is newer. Hashed copies stay for running processes."""
    for path in sources.rglob("*.*"):
        Path(settings.STATIC_ROOT, path.relative_to(sources)).unlink(missing_ok=True)
