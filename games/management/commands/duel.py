"""`chinchon duel`: plays two computer players or bots against each other."""

import gc
import json
import os
from argparse import ArgumentTypeError
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots.duel import SECONDS_FOR_A_MOVE, Duel, Tally, report
from games.bots.outside.calling import BotFailed
from games.engine.rules import NO_LIMIT
from games.management.game_flags import PLAYER_HELP, add_game_flags, require_player
from games.management.rule_flags import flagged_rules

PROGRESS_LINES = 20


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number of 1 or more, not {text!r}")
    return int(text)


class Command(BaseCommand):
    help = "Plays two levels or bots against each other. Every deal is played from each seat."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("first", help=f"has one seat: {PLAYER_HELP}")
        parser.add_argument("second", help="has every other seat")
        parser.add_argument("--games", type=count, required=True, help="how many games in all")
        parser.add_argument("--seed", type=int, default=0, help="fixes the games; default: 0")
        parser.add_argument(
            "--workers", type=count, default=os.cpu_count() or 1, help="default: one for each core"
        )
        parser.add_argument(
            "--seconds",
            type=count,
            default=SECONDS_FOR_A_MOVE,
            help="for a bot's move; default: %(default)s",
        )
        parser.add_argument("--json", action="store_true", help="print the wins as JSON")
        add_game_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        players = require_player(options["first"]), require_player(options["second"])
        rounds, rules = options["rounds"] or 0, flagged_rules(options)
        limit = NO_LIMIT if rounds else options["limit"] or 100
        duel = Duel(
            players, limit, options["seats"], options["seed"], rules, rounds, options["seconds"]
        )
        # A search of all of Django's objects for garbage would count as some turn's time.
        gc.freeze()
        try:
            tally = self._play(duel, options["games"], options["workers"])
        except BotFailed as failure:
            raise CommandError(failure) from None
        except BrokenProcessPool:
            raise CommandError("A bot ended its process, or ran out of memory.") from None
        if options["json"]:
            wins = [side.wins for side in tally.sides]
            self.stdout.write(json.dumps({"games": tally.games, "wins": wins}))
        else:
            self.stdout.write(report(players, tally))

    def _play(self, duel: Duel, games: int, workers: int) -> Tally:
        tally = Tally()
        for game in duel.play(games, workers):
            tally.add(game)
            if tally.games % max(1, games // PROGRESS_LINES) == 0:
                first, second = (side.wins for side in tally.sides)
                self.stderr.write(f"{tally.games} of {games} games: {first} to {second}", str)
        return tally
