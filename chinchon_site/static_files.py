"""Static files with hashed names, collected into the data folder."""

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
    for path in sorted(Path(settings.RESOURCE_DIR, "static").rglob("*.*")):
        digest.update(bytes(path) + path.read_bytes())
    stamp = Path(settings.DATA_DIR, "static.sha256")
    collected = Path(settings.STATIC_ROOT, "staticfiles.json").exists() and stamp.exists()
    if not collected or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(digest.hexdigest())
