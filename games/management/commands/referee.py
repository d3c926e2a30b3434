"""`chinchon referee`."""

import json
import sys
from argparse import ArgumentParser
from typing import Any

from babel import default_locale
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import translation

from games.engine.house_rules import OPTIONS, PRESETS, FiguresNeedForty, rules_with
from games.wording import referee


class Command(BaseCommand):
    help = (
        "Scores hands, one line of standard input each: two to four hands of seven cards, "
        "separated by |, the closer's first. "
        "Example: 4c 5c 6c 11o 11e 11b 2b | 7c 10c 2o 3o 4o 12e 5b"
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="answer each line with JSON")
        parser.add_argument("--preset", choices=list(PRESETS), default="standard", type=str.lower)
        for name, values in OPTIONS.items():
            parser.add_argument(f"--{name.replace('_', '-')}", choices=list(values), type=str.lower)

    def handle(self, *args: Any, **options: Any) -> None:
        as_json = options["json"]
        try:
            rules = rules_with(options["preset"], {n: options[n] for n in OPTIONS if options[n]})
        except FiguresNeedForty:
            raise CommandError("--figures 8-9-10 needs the deck of 40 cards.") from None
        with translation.override("en" if as_json else _terminal_language()):
            for line in referee.typed_lines(sys.stdin.buffer):
                verdict = referee.judge(line, rules)
                self.stdout.write(json.dumps(verdict) if as_json else referee.describe(verdict))
                # A program may wait for this answer before it sends the next line.
                self.stdout.flush()


def _terminal_language() -> str:
    language = (default_locale(["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"]) or "")[:2]
    return language if language in dict(settings.LANGUAGES) else "en"
