"""`chinchon backup`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from chinchon_site.backups.making import back_up


class Command(BaseCommand):
    help = "Writes the whole site into one new file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Saved to {file}. It holds the site's secrets, so keep it private.")
