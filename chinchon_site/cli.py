"""The `chinchon` command."""

import atexit
import gc
import os
import secrets
import signal
import sys

# These commands store nothing, so they work without a data folder.
STATELESS_COMMANDS = {"bot", "duel", "referee", "verify"}


def main() -> None:
    # Python would search everything for garbage as it exits, which is a fifth of a short command.
    atexit.register(gc.freeze)
    # Migrating makes millions of objects, and the default would spend a third of it on searching.
    gc.set_threshold(50_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chinchon_site.settings")
    if STATELESS_COMMANDS.intersection(sys.argv[1:2]):
        os.environ["CHINCHON_STATELESS"] = "true"
        os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe(50))
    try:
        _run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would fail again at its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)


def _run() -> None:
    # Imported here, so that Ctrl+C is quiet during the time that this takes too.
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(["chinchon", *sys.argv[1:]])
