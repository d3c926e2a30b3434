"""The `chinchon` command."""

import atexit
import gc
import os
import secrets
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# These commands store nothing, so they work without a data folder.
STATELESS_COMMANDS = {"duel", "referee", "verify"}


def main() -> None:
    # Python would search everything for garbage as it exits, which is a fifth of a short command.
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chinchon_site.settings")
    if STATELESS_COMMANDS.intersection(sys.argv[1:2]):
        os.environ["CHINCHON_STATELESS"] = "true"
        os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe(50))
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(["chinchon", *sys.argv[1:]])
