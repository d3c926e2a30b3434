"""The arguments that `chinchon duel` and `chinchon bot` share."""

from argparse import ArgumentParser

from django.core.management import CommandError

from games.bots.outside import calling
from games.bots.outside.views import LEVELS
from games.engine.rules import LIMITS, MATCH_ROUNDS, SEAT_COUNTS
from games.management.rule_flags import add_rule_flags

PLAYER_HELP = f"file.py:function, module:function, or a level ({', '.join(LEVELS)})"


def add_game_flags(parser: ArgumentParser) -> None:
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--limit", type=int, choices=LIMITS, help="default: 100")
    length.add_argument("--rounds", type=int, choices=MATCH_ROUNDS, help="plays matches")
    parser.add_argument("--seats", type=int, choices=SEAT_COUNTS, default=2, help="default: 2")
    add_rule_flags(parser)


def require_player(typed: str) -> str:
    name = level if (level := typed.strip().lower()) in LEVELS else typed.strip()
    try:
        calling.load(name)
    except calling.BotFailed as failure:
        raise CommandError(failure) from None
    return name
