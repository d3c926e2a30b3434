"""The house rules in words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.engine.house_rules import OPTIONS, PRESETS, differences
from games.engine.rules import SHORT_GAME
from games.engine.storing import Json, read_rules
from games.models import Table

PRESET_NAMES = {"standard": _("Standard"), "traditional": _("Traditional")}

_YES, _NO = pgettext_lazy("a house rule", "Yes"), pgettext_lazy("a house rule", "No")
CHOICES: dict[str, tuple[StrOrPromise, dict[str, StrOrPromise]]] = {
    "bonus": (
        _("The −10 goes to"),
        {"any": _("Any closer"), "seven": _("A closer with all seven")},
    ),
    "joker_run": (_("A run of seven with the joker scores"), {"35": "−35", "25": "−25"}),
    "lay_off_single": (_("A single card left may be laid off"), {"no": _NO, "yes": _YES}),
    "close_at_most": (_("The card left at a close costs at most"), {"3": "3", "4": "4", "5": "5"}),
    "deck": (_("Cards in the deck"), {"40": "40", "48": "48"}),
    "joker": (_("The ace of coins is a joker"), {"yes": _YES, "no": _NO}),
    "figures": (_("Jack, knight and king cost"), {"10": "10, 10, 10", "8-9-10": "8, 9, 10"}),
    "come_back": (_("A player who is out may come back once"), {"no": _NO, "yes": _YES}),
}

DIFFERENCES = {
    ("bonus", "seven"): _("−10 only for all seven"),
    ("joker_run", "25"): _("−25 for a run of seven with the joker"),
    ("lay_off_single", "yes"): _("A single card left may be laid off"),
    ("close_at_most", "4"): _("Close with up to 4 left"),
    ("close_at_most", "5"): _("Close with up to 5 left"),
    ("deck", "48"): _("48 cards, with 8s and 9s"),
    ("joker", "no"): _("No joker"),
    ("figures", "8-9-10"): _("Figures cost 8, 9 and 10"),
    ("come_back", "yes"): _("A player who is out may come back once"),
}


IDLE_OPTIONS = {"come_back": {"seats": 2, "limit": SHORT_GAME}}
"""An option can never apply at a table that has any of these."""


def in_words(stored_rules: Json) -> list[str]:
    """How a table's rules differ from the standard ones."""
    return [str(DIFFERENCES[option]) for option in differences(read_rules(stored_rules)).items()]


def that_apply(table: Table) -> list[str]:
    idle = IDLE_OPTIONS.items()
    choices = {"seats": table.seat_count, "limit": table.limit}
    left_out = {name for name, when in idle if when.items() & choices.items()}
    chosen = differences(read_rules(table.rules)).items()
    return [str(DIFFERENCES[option]) for option in chosen if option[0] not in left_out]


def preset_in_words(preset: str) -> str:
    changes = " · ".join(str(DIFFERENCES[option]) for option in PRESETS[preset].items())
    return f"{PRESET_NAMES[preset]}: {changes}"


def when_not_chosen(option: str) -> str:
    """What a host gets who leaves the option alone."""
    if any(option in preset for preset in PRESETS.values()):
        return str(_("As in the preset"))
    standard = CHOICES[option][1][next(iter(OPTIONS[option]))]
    return _("As usual (%(value)s)") % {"value": standard}
