"""`chinchon doctor`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from chinchon_site.monitoring.doctor import examine


class Command(BaseCommand):
    help = "Tries the settings, database, Redis, mail, public address, disk and last backup."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", default="", metavar="ADDRESS", help="sends a test mail")

    def handle(self, *args: Any, mail_to: str, **options: Any) -> None:
        failed = []
        for subject, is_well, words in examine(mail_to):
            verdict = self.style.SUCCESS("ok ") if is_well else self.style.ERROR("FIX")
            self.stdout.write(f"{verdict}  {subject:9} {words}")
            failed += [] if is_well else [subject.lower()]
        if failed:
            raise CommandError(f"To be fixed: {', '.join(failed)}.")
