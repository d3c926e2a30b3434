"""The flags by which a command is told the rules."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.engine.house_rules import OPTIONS, PRESETS, FiguresNeedForty, rules_with
from games.engine.rules import Rules


def add_rule_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules", "An option that is left out is as in the preset.")
    group.add_argument("--preset", choices=list(PRESETS), default="standard", type=str.lower)
    for name, values in OPTIONS.items():
        group.add_argument(f"--{name.replace('_', '-')}", choices=list(values), type=str.lower)


def flagged_rules(options: dict[str, Any]) -> Rules:
    try:
        return rules_with(options["preset"], {n: options[n] for n in OPTIONS if options[n]})
    except FiguresNeedForty:
        raise CommandError("--figures 8-9-10 needs the deck of 40 cards: --deck 40.") from None
