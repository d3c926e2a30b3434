"""The site's source, which its licence offers to everybody who uses it."""

import io
import zipfile
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from chinchon_site.config.logs import OUR_PACKAGES

# Named one by one, since a host may keep settings or data anywhere else in a checkout.
BESIDE_THE_CODE = (
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "LICENSE",
    "README.md",
    "constraints.txt",
    "manage.py",
    "pyproject.toml",
    # Not the two files in which a host writes passwords: `chinchon.env` and `compose.yaml`.
    "deploy/Dockerfile*",
    "deploy/chinchon-admin",
    "deploy/nginx.conf",
    "deploy/systemd/*",
    "scripts/run",
    "scripts/setup",
    "scripts/update-translations",
)
FOLDERS_BESIDE_THE_CODE = ("docs", "locale", "scripts", "static", "templates")
KINDS = {".css", ".html", ".js", ".json", ".md", ".npz", ".png", ".po", ".py", ".svg", ".xml"}


@require_safe
def source(request: HttpRequest) -> HttpResponse:
    if settings.SITE_SOURCE_URL:
        return redirect(settings.SITE_SOURCE_URL)
    saved_as = {"Content-Disposition": 'attachment; filename="chinchon-source.zip"'}
    return HttpResponse(_archive(), content_type="application/zip", headers=saved_as)


@cache
def _archive() -> bytes:
    """Of the code that is running, with any changes that the host has made."""
    code, rest = Path(settings.PACKAGE_DIR).parent, Path(settings.RESOURCE_DIR)
    files: dict[Path, Path] = {}
    # A wheel keeps the rest inside the package, so it comes last and gets its usual place.
    for root, folders in ((code, OUR_PACKAGES), (rest, FOLDERS_BESIDE_THE_CODE)):
        for path in (each for folder in folders for each in (root / folder).rglob("*")):
            is_mail = path.suffix == ".txt" and "templates" in path.parts
            if path.suffix in KINDS or is_mail:
                files[path] = root
    files |= {path: rest for pattern in BESIDE_THE_CODE for path in rest.glob(pattern)}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path, root in sorted(files.items()):
            archive.write(path, "chinchon" / path.relative_to(root))
    return content.getvalue()
