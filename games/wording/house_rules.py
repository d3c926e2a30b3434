"""The house rules in words."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.engine.house_rules import (
    changes_to,
    choices_for,
    nearest_preset,
    rules_with,
    unlike,
    values_of,
)
from games.engine.lengths import LENGTHS
from games.engine.rules import SHORT_GAME, Rules
from games.models import Table

PRESET_NAMES = {
    # Translators: In Croatian it is the standard one.
    "standard": pgettext_lazy("a set of rules", "Croatian"),
    "traditional": _("Traditional"),
    "argentina": _("Argentine"),
    "conga": _("Conga"),
}
PRESET_LINES = {
    "standard": _(
        "As online in Croatia: 40 cards, the ace of coins is the joker, and −10 for any close."
    ),
    "traditional": _(
        "As in Spain: 40 cards, the ace of coins is the joker, and −10 only with all seven."
    ),
    "argentina": _(
        "50 cards with two jokers. A king costs 12, you close with 5, "
        "and among three or more you may come back once."
    ),
    "conga": _(
        "As in Uruguay: 50 cards, close with several low cards, and come back again and again."
    ),
}

_YES, _NO = pgettext_lazy("a house rule", "Yes"), pgettext_lazy("a house rule", "No")
CHOICES: dict[str, tuple[StrOrPromise, dict[str, StrOrPromise]]] = {
    "deck": (_("Cards in the deck, without printed jokers"), {"40": "40", "48": "48"}),
    "joker": (
        _("Jokers"),
        {"yes": _("The ace of coins"), "two": _("Two printed jokers"), "no": _("No joker")},
    ),
    "decks": (_("Decks"), {"1": "1", "2": "2"}),
    "figures": (
        _("Jack, knight and king cost"),
        {"10": "10, 10, 10", "8-9-10": "8, 9, 10", "10-11-12": "10, 11, 12"},
    ),
    "close_at_most": (_("Most points left at a close"), {"3": "3", "4": "4", "5": "5"}),
    "close_left": (_("Cards left at a close"), {"one": _("One at most"), "any": _("Any number")}),
    "close_first_turn": (_("Closing in your first turn"), {"yes": _YES, "no": _NO}),
    "close_two_jokers": (_("Closing with more than one joker"), {"yes": _YES, "no": _NO}),
    "bonus": (
        _("The −10 goes to"),
        {"any": _("Any closer"), "seven": _("A closer with all seven")},
    ),
    "joker_run": (
        _("A run of seven with the joker scores"),
        {"35": "−35", "25": "−25", "50": "−50"},
    ),
    "lay_off_single": (_("A single card left may be laid off"), {"no": _NO, "yes": _YES}),
    "come_back": (
        _("Coming back after going out"),
        {"no": _NO, "yes": _("Once"), "always": _("Every time")},
    ),
}

PHRASES = {
    ("deck", "40"): _("40 cards, without 8s and 9s"),
    ("deck", "48"): _("48 cards, with 8s and 9s"),
    ("joker", "yes"): _("The ace of coins is the joker"),
    ("joker", "no"): _("No joker"),
    ("joker", "two"): _("Two printed jokers"),
    ("decks", "1"): _("One deck"),
    ("decks", "2"): _("Two decks"),
    ("figures", "10"): _("Figures cost 10"),
    ("figures", "8-9-10"): _("Figures cost 8, 9 and 10"),
    ("figures", "10-11-12"): _("Figures cost 10, 11 and 12"),
    ("close_at_most", "3"): _("Close with up to 3 left"),
    ("close_at_most", "4"): _("Close with up to 4 left"),
    ("close_at_most", "5"): _("Close with up to 5 left"),
    ("close_left", "one"): _("Close with one card left at most"),
    ("close_left", "any"): _("Close with several cards left"),
    ("close_first_turn", "yes"): _("You may close in your first turn"),
    ("close_first_turn", "no"): _("No closing in your first turn"),
    ("close_two_jokers", "yes"): _("You may close with two jokers"),
    ("close_two_jokers", "no"): _("No closing with two jokers"),
    ("bonus", "any"): _("−10 for any close"),
    ("bonus", "seven"): _("−10 only for all seven"),
    ("joker_run", "35"): _("−35 for a run of seven with the joker"),
    ("joker_run", "25"): _("−25 for a run of seven with the joker"),
    ("joker_run", "50"): _("−50 for a run of seven with the joker"),
    ("lay_off_single", "no"): _("A single card left is not laid off"),
    ("lay_off_single", "yes"): _("A single card left may be laid off"),
    ("come_back", "no"): _("A player who is out stays out"),
    ("come_back", "yes"): _("A player who is out may come back once"),
    ("come_back", "always"): _("A player who is out may come back every time"),
}
"""For each value, a phrase that stands by itself."""

_NOBODY_GOES_OUT = [key for key, each in LENGTHS.items() if each.rounds or each.limit == SHORT_GAME]
IDLE_OPTIONS = {"come_back": {"seats": ["2"], "limit": _NOBODY_GOES_OUT}}
"""An option can never apply at a table that has any of these."""


class Setting(NamedTuple):
    label: StrOrPromise
    value: StrOrPromise
    is_unusual: bool
    """For the viewer."""


def in_words(options: Mapping[str, str]) -> list[str]:
    return [str(PHRASES[option]) for option in options.items()]


def changes_in_words(rules: Rules) -> list[str]:
    """How they differ from their preset."""
    return in_words(changes_to(nearest_preset(rules), rules))


def unlike_at(table: Table, rules: Rules) -> dict[str, str]:
    """The table's options that differ from these rules, and can apply there."""
    idle = _idle_at(table)
    return {name: it for name, it in unlike(table.chosen_rules, rules).items() if name not in idle}


def changes_at(table: Table) -> list[str]:
    """What the host changed in the preset."""
    return in_words(unlike_at(table, rules_with(table.preset, {})))


def named(preset: str) -> str:
    return _("Rules: %(name)s") % {"name": PRESET_NAMES[preset]}


def rules_in_short(table: Table) -> str:
    return " · ".join([named(table.preset), *changes_at(table)])


def settings_of(table: Table, viewers: Rules) -> list[Setting]:
    values, unusual = values_of(table.chosen_rules), unlike_at(table, viewers)
    shown = {name: words[values[name]] for name, (_label, words) in CHOICES.items()}
    # A table that waits may still start with fewer.
    if table.chosen_rules.for_seats(table.seat_count) != table.chosen_rules:
        shown["decks"] = _("2 if five or more play")
    idle = _idle_at(table)
    return [
        Setting(CHOICES[name][0], value, name in unusual)
        for name, value in shown.items()
        if name not in idle
    ]


def rules_query(table: Table) -> str:
    """With this, `/rules/` teaches the table's own rules."""
    return urlencode(choices_for(table.chosen_rules.for_seats(table.seat_count)))


def when_not_chosen(option: str, preset: str = "standard") -> str:
    """What a host gets who leaves the option alone."""
    value = CHOICES[option][1][values_of(rules_with(preset, {}))[option]]
    return _("As usual (%(value)s)") % {"value": value}


def _idle_at(table: Table) -> set[str]:
    choices = {"seats": str(table.seat_count), "limit": table.length.key}
    return {
        option
        for option, when in IDLE_OPTIONS.items()
        if any(choices[name] in values for name, values in when.items())
    }
