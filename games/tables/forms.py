"""The "New game" form."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from accounts.guest_names import GuestName
from games.bots.levels import Level
from games.engine.house_rules import (
    may_be_rated,
)
from games.engine.lengths import LENGTHS, Length
from games.engine.rules import MATCH_ROUNDS, SEAT_COUNTS, SHORT_GAME
from games.engine.storing import write_rules
from games.models import Table
from games.models.tables import NO_CLOCK, TURN_SECONDS
from games.tables.rules_form import Choice, RulesForm
from games.wording.faces import FACES
from games.wording.house_rules import CHOICES

LEVEL_NAMES = {level: face.choice for level, face in FACES.items()}
USUAL_LENGTHS = ("r3", "50", "100")
"""A form shows these, and folds the others away."""
COMPUTER_FIELDS = ("bots", "level", "takeover", "bots_welcome")
FOLDS = {
    _("House rules"): tuple(CHOICES),
    _("Computer players"): COMPUTER_FIELDS,
    _("More options"): ("min_rating", "max_rating", "members_only", "no_spectators"),
}
WITH_MY_PEOPLE = {"access": Table.Access.INVITED, "seats": max(SEAT_COUNTS), "seconds": NO_CLOCK}
"""Room for everybody, and the host starts with those who come."""


class YesOrNo(forms.CheckboxInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return str(data.get(name, "")).strip().lower() not in ("", "0", "false", "no", "off")


def _lengths() -> list[tuple[str, str]]:
    def label(length: Length) -> str:
        if rounds := length.rounds or length.limit == SHORT_GAME:
            return ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds}
        return _("To %(limit)d") % {"limit": length.limit}

    by_rounds_first = sorted(
        LENGTHS.values(), key=lambda each: (each.limit > SHORT_GAME, each.rounds)
    )
    return [(length.key, label(length)) for length in by_rounds_first]


class NewTableForm(RulesForm):
    needs_a_clock = _("Only an unrated game that is not open to everyone can have no clock.")

    seats = Choice([(count, count) for count in SEAT_COUNTS], initial=2, label=_("Players"))
    limit = Choice(
        _lengths,
        initial="100",
        label=_("Length"),
        help_text=_(
            "In a game of rounds the fewest points win. "
            "In the others, whoever goes above the maximum is out."
        ),
    )
    # For programs. The page sends a match as a `limit`, so that its lengths are one choice.
    rounds = Choice([(rounds, rounds) for rounds in MATCH_ROUNDS], initial=0)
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
        help_text=_("Guests cannot play it. It needs unchanged rules, one deck and no computer."),
        widget=YesOrNo,
    )
    min_rating = forms.IntegerField(
        label=_("Lowest rating"), required=False, min_value=0, max_value=5000
    )
    max_rating = forms.IntegerField(
        label=_("Highest rating"), required=False, min_value=1, max_value=5000
    )
    members_only = forms.BooleanField(
        required=False, label=_("Registered players only"), widget=YesOrNo
    )
    no_spectators = forms.BooleanField(required=False, label=_("No spectators"), widget=YesOrNo)

    bots = Choice([(n, n) for n in range(max(SEAT_COUNTS))], initial=0, label=_("How many"))
    level = Choice(list(LEVEL_NAMES.items()), initial=Level.NORMAL, label=_("Their level"))
    takeover = forms.BooleanField(
        required=False,
        label=_("A computer takes over from a player who leaves (unrated games only)"),
        widget=YesOrNo,
    )

    bots_welcome = forms.BooleanField(
        required=False, label=_("Members' bots may sit here (unrated games only)"), widget=YesOrNo
    )

    def folds(self) -> list[tuple[StrOrPromise, list[forms.BoundField], bool]]:
        """Each folded group's title and fields, and whether an error opens it."""
        groups = (
            (title, [self[name] for name in names if not self.fields[name].disabled])
            for title, names in FOLDS.items()
        )
        return [(title, fields, any(each.errors for each in fields)) for title, fields in groups]

    def unfolded(self) -> list[forms.BoundField]:
        fields = (self[name] for name in ("seats", "limit", "seconds", "access"))
        return [field for field in fields if not field.is_hidden]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        chosen, rules = self.cleaned_data, self.rules()
        length = Length.of_match(chosen["rounds"]) if chosen["rounds"] else LENGTHS[chosen["limit"]]
        chosen |= length._asdict() | {"rules": write_rules(rules)}
        chosen["rated"] &= may_be_rated(rules, chosen["seats"]) and not chosen["bots"]
        chosen["rated"] &= not chosen["bots_welcome"]
        if chosen["bots"] == chosen["seats"] - 1:
            chosen["access"] = Table.Access.INVITED
        problems = _problems(chosen)
        if chosen["seconds"] == NO_CLOCK and not self.may_have_no_clock():
            problems["seconds"] = self.needs_a_clock
        if problems:
            raise forms.ValidationError(problems)

    def may_have_no_clock(self) -> bool:
        return self.cleaned_data["access"] != Table.Access.ANYONE and not self.cleaned_data["rated"]

    def options(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        same = (
            "limit",
            "rounds",
            "seconds",
            "access",
            "rated",
            "min_rating",
            "max_rating",
            "takeover",
            "members_only",
            "bots_welcome",
            "rules",
        )
        return {name: chosen[name] for name in same} | {
            "seat_count": chosen["seats"],
            "watchable": not chosen["no_spectators"],
            "computers": [chosen["level"]] * chosen["bots"],
        }


class UnratedTableForm(NewTableForm):
    """For a table that is open to guests."""

    is_unrated = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("rated", "min_rating", "max_rating", "members_only"):
            self.fields[name].disabled = True
        self.initial["rated"] = False


class PrivateTableForm(UnratedTableForm):
    """Only its link opens such a table."""

    access = Choice([(Table.Access.INVITED, "")], Table.Access.INVITED, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["bots_welcome"].disabled = True


class GuestTableForm(UnratedTableForm):
    name = GuestName()
    access = Choice(
        [each for each in Table.Access.choices if each[0] != Table.Access.FRIENDS],
        initial=Table.Access.ANYONE,
        label=_("Who may sit"),
    )


def _problems(chosen: dict[str, Any]) -> dict[str, StrOrPromise]:
    problems: dict[str, StrOrPromise] = {}
    if (chosen["min_rating"] or 0) > (chosen["max_rating"] or 5000):
        problems["max_rating"] = _("The highest rating is below the lowest.")
    if chosen["bots"] >= chosen["seats"]:
        problems["bots"] = _("One of the seats is yours. Choose more players or fewer computers.")
    if chosen["takeover"] and chosen["rated"]:
        problems["takeover"] = _("A computer cannot take over in a rated game.")
    return problems
