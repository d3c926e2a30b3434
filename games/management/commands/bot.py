"""`chinchon bot`: plays on a site."""

import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from games.bots.outside.runner import Runner
from games.bots.outside.site import Site, Stopped
from games.engine.house_rules import choices_for
from games.management.game_flags import PLAYER_HELP, add_game_flags, require_player
from games.management.rule_flags import flagged_rules


class Command(BaseCommand):
    help = "Plays on a site as the bot whose token is in CHINCHON_TOKEN, until Ctrl+C."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bot", help=PLAYER_HELP)
        parser.add_argument("--site", required=True, help="like https://chinchon.example.org")
        parser.add_argument(
            "--open",
            action="store_true",
            help="keep a public table open, with the length, seats and rules below",
        )
        parser.add_argument(
            "--join", action="store_true", help="sit where bots are welcome, and welcome them"
        )
        add_game_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        name = require_player(options["bot"])
        own_table = choices_for(flagged_rules(options)) | {
            field: str(options[field]) for field in ("limit", "rounds", "seats") if options[field]
        }
        own_table |= {"access": "anyone", "bots_welcome": "yes" if options["join"] else "no"}
        try:
            site = Site(options["site"], os.environ.get("CHINCHON_TOKEN", ""))
            wanted = own_table if options["open"] else None
            Runner(name, site, wanted, options["join"], self._say).run()
        except Stopped as reason:
            raise CommandError(reason) from None

    def _say(self, news: str) -> None:
        self.stdout.write(f"{timezone.now():%H:%M:%S} UTC  {news}")
        self.stdout.flush()
