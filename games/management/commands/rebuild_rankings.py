"""`chinchon rebuild_rankings`."""

from typing import Any

from django.core.management import BaseCommand

from games.ranking import tally


class Command(BaseCommand):
    help = "Rebuilds all ratings, statistics and leaderboards from the games, in their order."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Games counted: {tally.rebuild()}.")
