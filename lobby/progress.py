"""A player's level, personal bests and milestones, as pages show them."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.engine.storing import Json
from games.models.rankings import PROVISIONAL_GAMES
from games.ranking import feats, level, progress
from games.ranking.skill import Skill
from games.wording.faces import FACES

BESTS = {
    "margin": _("Largest win in a game for two"),
    "round": _("Most points gained in a round"),
    "turnaround": _("Furthest behind before winning"),
    "closes": _("Most rounds closed in a row"),
}
# Roughly from the easiest to the rarest.
MILESTONES = {
    "close": _("Close a round"),
    "win": _("Win a game that is played to its end"),
    "all_seven": _("Close with all seven in melds"),
    "lay_off": _("Lay off every card that is left"),
    "knight": _("Beat the Knight without a hint"),
    "closes": _("Close %(in_a_row)s rounds in a row"),
    "large_table": _("Win at a table of %(large_table)s or more"),
    "king": _("Beat the King without a hint"),
    "turnaround": _("Win a game for two from %(turnaround)s points behind"),
    "joker_run": _("Make a run of seven with a joker"),
    "kings": _("Beat the King %(in_a_row)s times running"),
    "chinchon": _("Make a Chinchón"),
}
_NUMBERS = {
    "in_a_row": feats.IN_A_ROW,
    "large_table": feats.LARGE_TABLE,
    "turnaround": feats.TURNAROUND,
}


def shown(stored: Json) -> dict[str, Any]:
    own = progress.NONE_YET | stored

    def dated(reached: Json | None) -> Json:
        return reached | {"at": datetime.fromisoformat(reached["at"])} if reached else {}

    return {
        "level": _level(own) if own["measured_games"] else None,
        "bests": [
            {"words": words} | dated(own["bests"][name])
            for name, words in BESTS.items()
            if name in own["bests"]
        ],
        "milestones": [
            {"words": words % _NUMBERS} | dated(own["milestones"].get(name))
            for name, words in MILESTONES.items()
        ],
        "reached": len(own["milestones"]),
    }


def _level(own: Json) -> dict[str, Any]:
    value = level.shown(Skill(*own["skill"]))
    return {
        "value": value,
        "highest": level.HIGHEST,
        "games": own["measured_games"],
        "is_provisional": own["measured_games"] < PROVISIONAL_GAMES,
        "computers": [(FACES[each], at) for each, at in level.OF_COMPUTERS.items()],
    }
