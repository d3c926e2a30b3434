"""The "New game" form."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.rules import LIMITS, SEAT_COUNTS, SHORT_GAME
from games.models import Table
from games.models.tables import NO_CLOCK, TURN_SECONDS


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
    rated = forms.BooleanField(required=False, initial=True, label=_("Rated game"), widget=YesOrNo)
    min_rating = forms.IntegerField(
        label=_("Lowest rating"), required=False, min_value=0, max_value=5000
    )
    max_rating = forms.IntegerField(
        label=_("Highest rating"), required=False, min_value=1, max_value=5000
    )
    no_spectators = forms.BooleanField(required=False, label=_("No spectators"), widget=YesOrNo)

    FOLDED = ("min_rating", "max_rating", "no_spectators")

    def clean(self) -> None:
        chosen = self.cleaned_data
        is_open = chosen.get("access") == Table.Access.ANYONE
        if chosen.get("seconds") == NO_CLOCK and (is_open or chosen.get("rated")):
            sentence = _("Only an unrated game that is not open to everyone can have no clock.")
            self.add_error("seconds", sentence)
        if (chosen.get("min_rating") or 0) > (chosen.get("max_rating") or 5000):
            self.add_error("max_rating", _("The highest rating is below the lowest."))

    @property
    def is_unfolded(self) -> bool:
        return any(self[name].errors or self[name].data for name in self.FOLDED)

    def options(self) -> dict[str, Any]:
        options = dict(self.cleaned_data)
        options["seat_count"] = options.pop("seats")
        options["watchable"] = not options.pop("no_spectators")
        return options
