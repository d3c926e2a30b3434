"""`chinchon duel`: plays two computer players against each other."""

import gc
import json
import os
from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.bots.duel import Duel, Tally, report
from games.bots.levels import Level
from games.engine.rules import LIMITS, MATCH_ROUNDS, NO_LIMIT, SEAT_COUNTS
from games.management.rule_flags import add_rule_flags, flagged_rules

PROGRESS_LINES = 20


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number of 1 or more, not {text!r}")
    return int(text)


class Command(BaseCommand):
    help = "Plays two computer players against each other. Every deal is played from each seat."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        levels = [level.value for level in Level]
        parser.add_argument("first", choices=levels, help="the level that has one seat")
        parser.add_argument("second", choices=levels, help="the level in every other seat")
        parser.add_argument("--games", type=count, required=True, help="how many games in all")
        length = parser.add_mutually_exclusive_group()
        length.add_argument("--limit", type=int, choices=LIMITS, help="default: 100")
        length.add_argument("--rounds", type=int, choices=MATCH_ROUNDS, help="plays matches")
        parser.add_argument("--seats", type=int, choices=SEAT_COUNTS, default=2, help="default: 2")
        parser.add_argument("--seed", type=int, default=0, help="fixes the games; default: 0")
        parser.add_argument(
            "--workers", type=count, default=os.cpu_count() or 1, help="default: one for each core"
        )
        parser.add_argument("--json", action="store_true", help="print the wins as JSON")
        add_rule_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        levels, games = (Level(options["first"]), Level(options["second"])), options["games"]
        rounds, rules = options["rounds"] or 0, flagged_rules(options)
        limit = NO_LIMIT if rounds else options["limit"] or 100
        duel = Duel(levels, limit, options["seats"], options["seed"], rules, rounds)
        tally = Tally()
        # A search of all of Django's objects for garbage would count as some turn's time.
        gc.freeze()
        for game in duel.play(games, options["workers"]):
            tally.add(game)
            if tally.games % max(1, games // PROGRESS_LINES) == 0:
                first, second = (side.wins for side in tally.sides)
                self.stderr.write(f"{tally.games} of {games} games: {first} to {second}", str)
        if options["json"]:
            wins = [side.wins for side in tally.sides]
            self.stdout.write(json.dumps({"games": tally.games, "wins": wins}))
        else:
            self.stdout.write(report(levels, tally))
