"""Choosing the rules: a preset, and single options that differ from it."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.refusals import Refusal
from games.engine.house_rules import FiguresNeedForty, rules_with, values_of
from games.engine.rules import Rules
from games.wording.house_rules import (
    CHOICES,
    IDLE_OPTIONS,
    PHRASES,
    PRESET_LINES,
    PRESET_NAMES,
    when_not_chosen,
)


class BadRules(Refusal):
    code = "bad_rules"
    sentence = "%(field)s: %(problem)s"
    status = 400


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

    def for_its_script(self) -> dict[str, object]:
        return {
            "presets": {preset: values_of(rules_with(preset, {})) for preset in PRESET_NAMES},
            "phrases": {" ".join(option): phrase for option, phrase in PHRASES.items()},
        }

    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in CHOICES]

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

    def valid_rules(self) -> Rules:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise BadRules(field=self[name].label, problem=errors[0])
        return self.rules()


def names_rules(data: Mapping[str, Any]) -> bool:
    return any(data.get(name) for name in ("preset", *CHOICES))
