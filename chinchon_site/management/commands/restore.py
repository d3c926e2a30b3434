"""`chinchon restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from chinchon_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Puts a backup into the site's database, on SQLite or PostgreSQL. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="erases what is there")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if aside := restore(file, replace=replace):
            self.stdout.write(f"The damaged database is kept as {aside}.")
        self.stdout.write(f"Restored from {file}.")
