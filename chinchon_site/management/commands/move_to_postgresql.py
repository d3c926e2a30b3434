"""`chinchon move_to_postgresql`."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from chinchon_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Copies the data folder's SQLite database to DATABASE_URL. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--replace", action="store_true", help="erases what PostgreSQL has")

    def handle(self, *args: Any, replace: bool, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Name the PostgreSQL database with DATABASE_URL.")
        restore(settings.SQLITE_PATH, replace=replace, is_live=True)
        self.stdout.write(f"Moved. {settings.SQLITE_PATH} is unchanged, and no longer needed.")
