"""The form that starts a pad."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models.users import LONGEST_LISTED_NAME
from accounts.typed_text import one_line
from games.engine.lengths import LENGTHS, Length
from games.engine.rules import SEAT_COUNTS
from games.tables.forms import NewTableForm
from games.tables.rules_form import RulesForm
from games.wording.house_rules import CHOICES

_COUNTS = {"fewest": min(SEAT_COUNTS), "most": max(SEAT_COUNTS)}


class NewPadForm(RulesForm):
    names = forms.CharField(
        label=_("Who is playing?"),
        help_text=_("One name on each line, in the order of play. The first one deals."),
        widget=forms.Textarea({"rows": 4, "autocapitalize": "words", "spellcheck": "false"}),
    )
    limit = NewTableForm.base_fields["limit"]
    rounds = NewTableForm.base_fields["rounds"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # No script renames "As usual (…)" here when another preset is chosen.
        for name, (_label, values) in CHOICES.items():
            if isinstance(field := self.fields[name], forms.ChoiceField):
                field.choices = [("", _("As in the chosen rules")), *values.items()]

    def folds(self) -> list[tuple[StrOrPromise, list[forms.BoundField], bool]]:
        """Only coming back changes how a pad counts, so it stands outside the fold."""
        fields = [self[name] for name in CHOICES if name != "come_back"]
        return [(_("House rules"), fields, any(field.errors for field in fields))]

    def clean_names(self) -> list[str]:
        names = [name for name in map(one_line, self.cleaned_data["names"].splitlines()) if name]
        if len(names) not in SEAT_COUNTS:
            raise forms.ValidationError(
                _("Type %(fewest)s to %(most)s names, one on each line."), params=_COUNTS
            )
        if max(map(len, names)) > LONGEST_LISTED_NAME:
            raise forms.ValidationError(
                _("A name can have up to %(most)s characters."),
                params={"most": LONGEST_LISTED_NAME},
            )
        folded = [name.casefold() for name in names]
        for name in names:
            if folded.count(name.casefold()) > 1:
                raise forms.ValidationError(
                    _("%(name)s is there twice. Add an initial to tell them apart."),
                    params={"name": name},
                )
        return names

    def length(self) -> Length:
        chosen = self.cleaned_data
        return Length.of_match(chosen["rounds"]) if chosen["rounds"] else LENGTHS[chosen["limit"]]
