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
CODE = (*OUR_PACKAGES, "old_names")
BESIDE_THE_CODE = ("LICENSE", "README.md", "constraints.txt", "manage.py", "pyproject.toml")
FOLDERS_BESIDE_THE_CODE = ("docs", "locale", "scripts", "static", "templates")
KINDS = {".c", ".css", ".h", ".html", ".js", ".json", ".md", ".png", ".po", ".py", ".svg", ".xml"}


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
    files = {name: rest / name for name in BESIDE_THE_CODE}
    for root, folders in ((code, CODE), (rest, FOLDERS_BESIDE_THE_CODE)):
        for path in (each for folder in folders for each in (root / folder).rglob("*")):
            is_mail = path.suffix == ".txt" and "templates" in path.parts
            if path.suffix in KINDS or is_mail:
                files[str(path.relative_to(root))] = path
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in sorted(files.items()):
            if path.is_file():
                archive.writestr(f"chinchon/{name}", path.read_bytes())
    return content.getvalue()
