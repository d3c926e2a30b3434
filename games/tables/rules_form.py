"""Choosing the rules: a preset, and single options that differ from it."""

import json
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext_lazy as _
from django.utils.translation.trans_real import parse_accept_lang_header
from django_stubs_ext import StrOrPromise

from games.engine.house_rules import FiguresNeedForty, rules_with
from games.engine.rules import Rules
from games.wording.house_rules import (
    CHOICES,
    IDLE_OPTIONS,
    PRESET_LINES,
    PRESET_NAMES,
    when_not_chosen,
)

BY_COUNTRY = {"AR": "argentina", "UY": "conga", "ES": "traditional", "HR": "standard"}


class Choice(forms.TypedChoiceField):
    """One of a few values. Left out, it is the initial one."""

    widget = forms.RadioSelect

    def __init__(self, choices: Any, initial: Any, **kwargs: Any) -> None:
        kind = int if isinstance(initial, int) else str
        kwargs |= {"initial": initial, "empty_value": initial, "required": False}
        super().__init__(choices=choices, coerce=kind, **kwargs)

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).strip().lower()


class RulesForm(forms.Form):
    preset = Choice(list(PRESET_NAMES.items()), initial="standard", label=_("Rules"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        preset = self["preset"].value() if self["preset"].value() in PRESET_NAMES else "standard"
        for name, (label, values) in CHOICES.items():
            choices = [("", when_not_chosen(name, preset)), *values.items()]
            self.fields[name] = Choice(choices, initial="", label=label, widget=forms.Select)
        for name, when in IDLE_OPTIONS.items():
            self.fields[name].widget.attrs["data-not-with"] = json.dumps(when)

    def presets(self) -> list[tuple[BoundWidget, StrOrPromise]]:
        return [(option, PRESET_LINES[option.data["value"]]) for option in self["preset"]]

    def clean(self) -> None:
        if not self.errors:
            try:
                self.rules()
            except FiguresNeedForty:
                self.add_error("figures", _("This needs the deck of 40 cards."))

    def rules(self) -> Rules:
        chosen = self.cleaned_data
        return rules_with(
            chosen["preset"], {name: chosen[name] for name in CHOICES if chosen[name]}
        )


def suggested_preset(country: str, accept_language: str) -> str:
    """By the profile's country, then by the regions of the browser's languages."""
    languages = [tag for tag, _ in parse_accept_lang_header(accept_language)]
    for place in (country, *(tag.partition("-")[2].upper() for tag in languages)):
        if place in BY_COUNTRY:
            return BY_COUNTRY[place]
    speaks_spanish = languages and languages[0].partition("-")[0] == "es"
    return "traditional" if speaks_spanish else "standard"
