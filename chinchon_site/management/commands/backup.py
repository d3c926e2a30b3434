"""`chinchon backup`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from chinchon_site.backups.making import back_up, back_up_in_rotation


class Command(BaseCommand):
    help = "Writes the whole site into one new file, and checks it. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file; with --keep, a folder")
        parser.add_argument(
            "--keep", type=int, metavar="N", help="names the file by date, and keeps the newest N"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if (keep := options["keep"]) is None:
            back_up(file)
        elif keep < 1:
            raise CommandError(f"--keep must be at least 1, not {keep}.")
        else:
            file = back_up_in_rotation(file, keep)
        self.stdout.write(f"Saved to {file}. It holds the site's secrets, so keep it private.")
