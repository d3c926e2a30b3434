"""The "New game" form."""

import json
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.bots.levels import Level
from games.engine.house_rules import PRESETS, FiguresNeedForty, differences, rules_with
from games.engine.rules import LIMITS, SEAT_COUNTS, SHORT_GAME, STANDARD
from games.engine.storing import read_rules
from games.models import Table
from games.models.tables import NO_CLOCK, TURN_SECONDS
from games.wording.house_rules import (
    CHOICES,
    IDLE_OPTIONS,
    PRESET_NAMES,
    preset_in_words,
    when_not_chosen,
)

LEVEL_NAMES = {Level.EASY: _("Easy"), Level.NORMAL: _("Normal"), Level.EXPERT: _("Expert")}
FOLDS = {
    _("Computer players"): ("bots", "level", "takeover"),
    _("House rules"): ("preset", *CHOICES),
    _("More options"): ("min_rating", "max_rating", "no_spectators"),
}


class Choice(forms.TypedChoiceField):
    """One of a few values. Left out, it is the initial one."""

    widget = forms.RadioSelect

    def __init__(self, choices: Any, initial: Any, **kwargs: Any) -> None:
        kind = int if isinstance(initial, int) else str
        kwargs |= {"initial": initial, "empty_value": initial, "required": False}
        super().__init__(choices=choices, coerce=kind, **kwargs)

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).strip().lower()


class YesOrNo(forms.CheckboxInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return str(data.get(name, "")).strip().lower() not in ("", "0", "false", "no", "off")


class NewTableForm(forms.Form):
    seats = Choice([(count, count) for count in SEAT_COUNTS], initial=2, label=_("Players"))
    limit = Choice(
        [(limit, _("1 (one round)") if limit == SHORT_GAME else limit) for limit in LIMITS],
        initial=100,
        label=_("Maximum points"),
        help_text=_("Whoever goes above the maximum is out."),
    )
    seconds = Choice(
        [(each, _("No clock") if each == NO_CLOCK else f"{each} s") for each in TURN_SECONDS],
        initial=60,
        label=_("Time for a turn"),
    )
    access = Choice(Table.Access.choices, initial=Table.Access.ANYONE, label=_("Who may sit"))
    rated = forms.BooleanField(
        required=False,
        initial=True,
        label=_("Rated game"),
        help_text=_("Only games with the standard rules and no computer are rated."),
        widget=YesOrNo,
    )
    min_rating = forms.IntegerField(
        label=_("Lowest rating"), required=False, min_value=0, max_value=5000
    )
    max_rating = forms.IntegerField(
        label=_("Highest rating"), required=False, min_value=1, max_value=5000
    )
    no_spectators = forms.BooleanField(required=False, label=_("No spectators"), widget=YesOrNo)

    bots = Choice([(n, n) for n in range(max(SEAT_COUNTS))], initial=0, label=_("How many"))
    level = Choice(list(LEVEL_NAMES.items()), initial=Level.NORMAL, label=_("Their level"))
    takeover = forms.BooleanField(
        required=False,
        label=_("A computer takes over from a player who leaves (unrated games only)"),
        widget=YesOrNo,
    )
    preset = Choice(
        list(PRESET_NAMES.items()),
        initial="standard",
        label=_("Rules"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["preset"].help_text = preset_in_words("traditional")
        for name, (label, values) in CHOICES.items():
            choices = [("", when_not_chosen(name)), *values.items()]
            self.fields[name] = Choice(choices, initial="", label=label, widget=forms.Select)
        for name, when in IDLE_OPTIONS.items():
            self.fields[name].widget.attrs["data-not-with"] = json.dumps(when)

    def folds(self) -> list[tuple[StrOrPromise, list[forms.BoundField], bool]]:
        """Each folded group's title and fields, and whether an error opens it."""
        groups = ((title, [self[name] for name in names]) for title, names in FOLDS.items())
        return [(title, fields, any(each.errors for each in fields)) for title, fields in groups]

    def unfolded(self) -> list[forms.BoundField]:
        folded = {name for names in FOLDS.values() for name in names}
        return [each for each in self if each.name not in folded]

    def clean(self) -> None:
        if self.errors:
            return
        chosen = self.cleaned_data
        try:
            rules = rules_with(chosen["preset"], {n: chosen[n] for n in CHOICES if chosen[n]})
        except FiguresNeedForty:
            raise forms.ValidationError(
                {"figures": _("This needs the deck of 40 cards.")}
            ) from None
        chosen["rules"] = asdict(rules)
        chosen["rated"] &= rules == STANDARD and not chosen["bots"]
        if chosen["bots"] == chosen["seats"] - 1:
            chosen["access"] = Table.Access.INVITED
        if problems := _problems(chosen):
            raise forms.ValidationError(problems)

    def options(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        same = (
            "limit",
            "seconds",
            "access",
            "rated",
            "min_rating",
            "max_rating",
            "takeover",
            "rules",
        )
        return {name: chosen[name] for name in same} | {
            "seat_count": chosen["seats"],
            "watchable": not chosen["no_spectators"],
            "computers": [chosen["level"]] * chosen["bots"],
        }


def _problems(chosen: dict[str, Any]) -> dict[str, StrOrPromise]:
    problems: dict[str, StrOrPromise] = {}
    if chosen["seconds"] == NO_CLOCK and (
        chosen["access"] == Table.Access.ANYONE or chosen["rated"]
    ):
        problems["seconds"] = _(
            "Only an unrated game that is not open to everyone can have no clock."
        )
    if (chosen["min_rating"] or 0) > (chosen["max_rating"] or 5000):
        problems["max_rating"] = _("The highest rating is below the lowest.")
    if chosen["bots"] >= chosen["seats"]:
        problems["bots"] = _("One of the seats is yours. Choose more players or fewer computers.")
    if chosen["takeover"] and chosen["rated"]:
        problems["takeover"] = _("A computer cannot take over in a rated game.")
    return problems


def last_choices(host: User) -> dict[str, str]:
    """The rules of the table that the host opened last with this form."""
    chosen = differences(read_rules(host.last_rules))
    preset = "traditional" if PRESETS["traditional"].items() <= chosen.items() else "standard"
    return {"preset": preset} | dict(chosen.items() - PRESETS[preset].items())
