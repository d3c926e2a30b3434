"""The presets and options that a host can choose from, as forms and commands write them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from games.engine.rules import STANDARD, Rules

OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "bonus": {"any": {}, "seven": {"bonus_needs_seven": True}},
    "joker_run": {"35": {}, "25": {"joker_run_points": -25}},
    "lay_off_single": {"no": {}, "yes": {"lay_off_single_card": True}},
    "close_at_most": {"3": {}, "4": {"close_at_most": 4}, "5": {"close_at_most": 5}},
    "deck": {
        "40": {},
        "48": {"ranks": tuple(range(1, 13)), "rank_points": (*range(1, 10), 10, 10, 10)},
    },
    "joker": {"yes": {}, "no": {"joker": False}},
    "figures": {"10": {}, "8-9-10": {"rank_points": tuple(range(1, 11))}},
    "come_back": {"no": {}, "yes": {"come_back": True}},
}
"""For each option its values, the standard one first, and what each changes in `Rules`."""

PRESETS: dict[str, dict[str, str]] = {
    "standard": {},
    "traditional": {"bonus": "seven", "joker_run": "25", "lay_off_single": "yes"},
}


class FiguresNeedForty(ValueError):
    """With 48 cards the 8 and the 9 have those values already."""


def rules_with(preset: str, options: Mapping[str, str]) -> Rules:
    chosen = {**PRESETS[preset], **options}
    if (chosen.get("deck"), chosen.get("figures")) == ("48", "8-9-10"):
        raise FiguresNeedForty
    rules = STANDARD
    for name, value in chosen.items():
        rules = replace(rules, **OPTIONS[name][value])
    return rules


def differences(rules: Rules) -> dict[str, str]:
    """The options in which the rules are not the standard ones."""
    return {
        name: value
        for name, values in OPTIONS.items()
        for value, fields in values.items()
        if fields and all(getattr(rules, field) == setting for field, setting in fields.items())
    }
