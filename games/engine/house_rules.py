"""The presets and options that a host can choose from, as forms and commands write them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from games.engine.rules import STANDARD, Rules

OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "deck": {"40": {}, "48": {"ranks": tuple(range(1, 13))}},
    "joker": {"yes": {}, "no": {"joker": False}, "two": {"joker": False, "printed_jokers": 2}},
    "decks": {"1": {}, "2": {"decks": 2}},
    "figures": {
        "10": {},
        "8-9-10": {"rank_points": (*range(1, 8), 8, 9, 10)},
        "10-11-12": {"rank_points": (*range(1, 8), 10, 11, 12)},
    },
    "close_at_most": {"3": {}, "4": {"close_at_most": 4}, "5": {"close_at_most": 5}},
    "close_left": {"one": {}, "any": {"close_with_several_left": True}},
    "close_first_turn": {"yes": {}, "no": {"close_in_first_turn": False}},
    "close_two_jokers": {"yes": {}, "no": {"close_with_two_jokers": False}},
    "bonus": {"any": {}, "seven": {"bonus_needs_seven": True}},
    "joker_run": {"35": {}, "25": {"joker_run_points": -25}, "50": {"joker_run_points": -50}},
    "lay_off_single": {"no": {}, "yes": {"lay_off_single_card": True}},
    "come_back": {
        "no": {},
        "yes": {"come_back": True},
        "always": {"come_back": True, "come_back_again": True},
    },
}
"""For each option its values, the standard one first, and what each changes in `Rules`.

A value comes after those whose changes it includes. The points are those of 40 cards.
"""

_FIFTY_CARDS = {
    "deck": "48",
    "joker": "two",
    "figures": "10-11-12",
    "close_at_most": "5",
    "close_first_turn": "no",
    "bonus": "seven",
    "lay_off_single": "yes",
}
PRESETS: dict[str, dict[str, str]] = {
    "standard": {},
    "traditional": {"bonus": "seven", "joker_run": "25", "lay_off_single": "yes"},
    "argentina": _FIFTY_CARDS | {"joker_run": "50", "come_back": "yes"},
    "conga": _FIFTY_CARDS
    | {"close_left": "any", "close_two_jokers": "no", "joker_run": "25", "come_back": "always"},
}

_FIGURES = 3


class FiguresNeedForty(ValueError):
    """With 48 cards the 8 and the 9 have those values already."""


def rules_with(preset: str, options: Mapping[str, str]) -> Rules:
    chosen = {**PRESETS[preset], **options}
    if (chosen.get("deck"), chosen.get("figures")) == ("48", "8-9-10"):
        raise FiguresNeedForty
    rules = STANDARD
    for name, value in chosen.items():
        rules = replace(rules, **OPTIONS[name][value])
    return replace(rules, rank_points=rules.ranks[:-_FIGURES] + rules.rank_points[-_FIGURES:])


def differences(rules: Rules) -> dict[str, str]:
    """The options in which the rules are not the standard ones."""
    of_forty = STANDARD.rank_points[:-_FIGURES] + rules.rank_points[-_FIGURES:]
    rules = replace(rules, rank_points=of_forty)
    return {
        name: value
        for name, values in OPTIONS.items()
        for value, fields in values.items()
        if fields and all(getattr(rules, field) == setting for field, setting in fields.items())
    }


@cache
def values_of(rules: Rules) -> Mapping[str, str]:
    """The value of every option."""
    return {name: next(iter(values)) for name, values in OPTIONS.items()} | differences(rules)


def changes_to(preset: str, rules: Rules) -> dict[str, str]:
    """The options in which the rules are not the preset's."""
    return unlike(rules, rules_with(preset, {}))


def unlike(rules: Rules, others: Rules) -> dict[str, str]:
    """The options in which the rules are not the others."""
    usual = values_of(others)
    return {name: value for name, value in values_of(rules).items() if value != usual[name]}


@cache
def nearest_preset(rules: Rules) -> str:
    return min(PRESETS, key=lambda preset: len(changes_to(preset, rules)))


def choices_for(rules: Rules) -> dict[str, str]:
    """As the fields of a form."""
    return {"preset": nearest_preset(rules)} | changes_to(nearest_preset(rules), rules)


def may_be_rated(rules: Rules, seats: int) -> bool:
    """Only an unchanged preset may, and every preset has one deck."""
    return not changes_to(nearest_preset(rules), rules.for_seats(seats))
