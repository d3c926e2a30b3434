"""`chinchon export_games`."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.management import BaseCommand
from django.utils import timezone

from accounts import long_work
from games.after_game.archive import lines_for
from games.models import Game


def month(typed: str) -> datetime:
    """Its first moment, in the site's time zone."""
    if match := re.fullmatch(r"([12]\d{3})[-/. ](0?[1-9]|1[0-2])", typed.strip()):
        return datetime(int(match[1]), int(match[2]), 1, tzinfo=timezone.get_default_timezone())
    raise ArgumentTypeError(f"must be a year and a month, like 2026-12, not {typed!r}")


class Command(BaseCommand):
    help = "Prints the records of the public games that ended in a month, one on each line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("month", type=month, help="like 2026-12")

    def handle(self, *args: Any, **options: Any) -> None:
        first = options["month"]
        after = (first + timedelta(days=31)).replace(day=1)
        games = Game.objects.filter(finished_at__gte=first, finished_at__lt=after)
        ids, count = list(games.order_by("finished_at", "pk").values_list("pk", flat=True)), 0
        for piece in long_work.in_pieces(ids):
            for line in lines_for(AnonymousUser(), piece):
                self.stdout.write(line.decode())
                count += 1
        self.stderr.write(f"Public games in {first:%Y-%m}: {count}", str)
