"""`chinchon rebuild_rankings`."""

import time
from typing import Any

from django.core.management import BaseCommand

from games.models import Game, RebuildRequest
from games.ranking import rebuilding


class Command(BaseCommand):
    help = "Rebuilds all ratings, statistics and leaderboards from the games, in their order."

    def handle(self, *args: Any, **options: Any) -> None:
        request = RebuildRequest.objects.filter(pk=RebuildRequest.objects.create().pk)
        rebuilding.meet_requests()
        # The site's own worker may have taken the request.
        while request.exists():
            time.sleep(1)
            rebuilding.meet_requests()
        self.stdout.write(f"Games counted: {Game.objects.exclude(tally_number=None).count()}.")
