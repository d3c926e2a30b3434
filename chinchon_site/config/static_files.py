"""Static files with hashed names, collected into the data folder."""

import fcntl
import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.conf import settings
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

from chinchon_site.config.data_folder import blaming_a_full_disk

MANIFEST = "staticfiles.json"


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    # Each pass settles one more level of modules that import each other.
    max_post_process_passes = 12

    def stat_static_root(self) -> dict[str, Any]:
        """ServeStatic would note sizes from `STATIC_ROOT`, which we do not collect into."""
        return {}


def collect_if_changed() -> None:
    digest = hashlib.sha256(django.__version__.encode())
    sources = Path(settings.RESOURCE_DIR, "static")
    for path in sorted(sources.rglob("*.*")):
        digest.update(bytes(path) + path.read_bytes())
    stamp = Path(settings.DATA_DIR, "static.sha256")
    manifest = Path(settings.STATIC_ROOT, MANIFEST)
    with stamp.open("a") as turn:
        # Processes that start together take turns.
        fcntl.flock(turn, fcntl.LOCK_EX)
        if not manifest.exists() or stamp.read_text() != digest.hexdigest():
            _collect()
            stamp.write_text(digest.hexdigest())


def _collect() -> None:
    """Into a new folder first, since Django would keep a half-written file for good."""
    root = Path(settings.STATIC_ROOT)
    root.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=root) as draft, blaming_a_full_disk(root):
        command = collectstatic.Command()
        command.storage = ModuleAwareStorage(location=draft)
        call_command(command, interactive=False, verbosity=0)
        files = (path for path in Path(draft).rglob("*") if path.is_file())
        # Older files stay, for processes that are still running. The manifest comes last.
        for path in sorted(files, key=lambda path: path.name == MANIFEST):
            target = root / path.relative_to(draft)
            target.parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)
    # Django has read the earlier manifest by now.
    in_use: Any = staticfiles_storage
    in_use.hashed_files, in_use.manifest_hash = in_use.load_manifest()
