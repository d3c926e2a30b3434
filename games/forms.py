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
        [(seconds, f"{seconds} s") for seconds in TURN_SECONDS if seconds != NO_CLOCK],
        initial=60,
        label=_("Time for a turn"),
    )
    access = Choice(Table.Access.choices, initial=Table.Access.ANYONE, label=_("Who may sit"))
    rated = forms.BooleanField(required=False, initial=True, label=_("Rated game"), widget=YesOrNo)

    def options(self) -> dict[str, Any]:
        options = dict(self.cleaned_data)
        options["seat_count"] = options.pop("seats")
        return options
