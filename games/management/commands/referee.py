"""`chinchon referee`."""

import json
import sys
from argparse import ArgumentParser
from typing import Any

from babel import default_locale
from django.conf import settings
from django.core.management import BaseCommand
from django.utils import translation

from games.management.rule_flags import add_rule_flags, flagged_rules
from games.wording import referee


class Command(BaseCommand):
    help = (
        "Scores hands, one line of standard input each: two to eight hands of seven cards, "
        "separated by |, the closer's first. Five or more hands are from two decks. "
        "The printed jokers are 1j and 2j. "
        "Example: 4c 5c 6c 11o 11e 11b 2b | 7c 10c 2o 3o 4o 12e 5b"
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="answer each line with JSON")
        add_rule_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        as_json, rules = options["json"], flagged_rules(options)
        # Only UTF-16 begins with one of these bytes: they are its byte-order mark.
        stdin: Any = sys.stdin
        encoding = "utf-16" if stdin.buffer.peek(1)[:1] in (b"\xff", b"\xfe") else "utf-8-sig"
        stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
        with translation.override("en" if as_json else _terminal_language()):
            for line in referee.typed_lines(stdin):
                verdict = referee.judge(line, rules)
                self.stdout.write(json.dumps(verdict) if as_json else referee.describe(verdict))
                # A program may wait for this answer before it sends the next line.
                self.stdout.flush()


def _terminal_language() -> str:
    language = (default_locale(["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"]) or "")[:2]
    return language if language in dict(settings.LANGUAGES) else "en"
