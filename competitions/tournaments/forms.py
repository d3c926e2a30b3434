"""Making a tournament, changing it, and what its organiser types while it runs."""

from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import guest_names, nicknames, sanctions
from accounts.models import User
from accounts.typed_text import TypedLine
from competitions.models import Club, Meeting, Membership, Tournament
from competitions.models import tournaments as limits
from competitions.tournaments.fields import StartField, zone_named
from competitions.tournaments.systems.scoring import Outcome
from games.engine.lengths import Length
from games.models.tables import NO_CLOCK, TURN_SECONDS
from games.tables.forms import NewTableForm, YesOrNo
from games.tables.rules_form import Choice
from games.wording.house_rules import CHOICES

System, Access = Tournament.System, Tournament.Access

FURTHEST_START = timedelta(days=366)
USUAL_LENGTH = Length.of_match(3)
TABLE_OPTIONS = ("limit", "rounds", "seconds", "rated", "rules")
SYSTEM_LINES = {
    System.SWISS: _("Everybody plays every stage, against those with a like score."),
    System.KNOCKOUT: _("The winner of each table goes on, until one is left."),
    System.DUPLICATE: _("Every table gets the same deals, so the luck of the cards drops out."),
}


class WordsForm(forms.Form):
    """What can be changed later too."""

    name = TypedLine(label=_("The tournament's name"), max_length=limits.LONGEST_TITLE)
    description = TypedLine(
        label=_("Description"),
        max_length=limits.LONGEST_DESCRIPTION,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    starts_at = StartField(
        label=_("Start"), required=False, help_text=_("Left empty, it starts when you say.")
    )
    # The browser fills these in, so no value of theirs may refuse the form.
    time_zone = forms.Field(required=False, widget=forms.HiddenInput)
    utc_offset = forms.Field(required=False, widget=forms.HiddenInput)

    def __init__(self, user: User, *args: Any, of: Tournament | None = None, **kwargs: Any) -> None:
        if of:
            kwargs["initial"] = {"name": of.name, "description": of.description}
        super().__init__(*args, **kwargs)
        self.user, self.of = user, of
        if of and not of.is_open:
            del self.fields["starts_at"]
        elif of and of.starts_at:
            self.initial["starts_at"] = of.starts_at
            if not self.is_bound:
                self.fields["starts_at"].widget.attrs["data-moment"] = of.starts_at.isoformat()

    def full_clean(self) -> None:
        with timezone.override(self.named_zone or self._zone_by_offset):
            super().full_clean()

    @property
    def named_zone(self) -> ZoneInfo | None:
        """The organiser's, as their browser names it. Without one, the site's is used."""
        return zone_named(self.data.get("time_zone", ""))

    @property
    def _zone_by_offset(self) -> tzinfo | None:
        with suppress(OverflowError, ValueError):
            return timezone.get_fixed_timezone(int(self.data.get("utc_offset", "")))
        return None

    def warn_of_unknown_zone(self, request: HttpRequest) -> None:
        is_unknown = self.data.get("time_zone") and not (self.named_zone or self._zone_by_offset)
        if is_unknown and self.cleaned_data.get("starts_at"):
            text = _("This site does not know your time zone, and uses %(zone)s. Check the start.")
            messages.warning(request, text % {"zone": settings.TIME_ZONE})

    def clean_name(self) -> str:
        name = str(self.cleaned_data["name"])
        if not nicknames.says_something(name):
            raise forms.ValidationError(_("A name needs a letter or a digit."))
        if self.of and guest_names.are_alike(name, self.of.lost_name):
            raise forms.ValidationError(_("The moderators replaced that one. Choose another."))
        if muted := sanctions.obstacle_to_writing(self.user):
            raise forms.ValidationError(muted.message)
        return name

    def clean_starts_at(self) -> datetime | None:
        start: datetime | None = self.cleaned_data["starts_at"]
        if start and start <= timezone.now():
            raise forms.ValidationError(_("That time has passed."))
        if start and start > timezone.now() + FURTHEST_START:
            raise forms.ValidationError(_("Choose a time within a year."))
        return start


class TablesForm(NewTableForm):
    """The tables' fields. They always have a clock, so that no stage waits for ever."""

    seats = Choice([(n, n) for n in limits.TABLE_SIZES], initial=2, label=_("Players at a table"))
    seconds = Choice(
        [(each, f"{each} s") for each in TURN_SECONDS if each != NO_CLOCK],
        initial=60,
        label=_("Time for a turn"),
        error_messages={"invalid_choice": _("A tournament needs a clock. Choose one of these.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("min_rating", "max_rating", "no_spectators", "bots", "level", "takeover"):
            self.fields[name].disabled = True
        self.fields["limit"].initial = USUAL_LENGTH.key
        self.fields["rated"].initial = False

    def table_options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in TABLE_OPTIONS}


class TournamentForm(WordsForm, TablesForm):
    system = Choice(System.choices, initial=System.SWISS, label=_("System"))
    stages = Choice(
        [(0, _("As many as needed")), *((n, n) for n in range(1, limits.MOST_STAGES + 1))],
        initial=0,
        label=_("Stages"),
        widget=forms.Select,
    )
    access = Choice(Access.choices, initial=Access.ANYONE, label=_("Who may join"))
    club = forms.ModelChoiceField(
        Club.objects.none(), to_field_name="code", required=False, empty_label=None, label=_("Club")
    )
    weekly = forms.BooleanField(
        required=False, label=_("Repeat it each week, and keep a season's table"), widget=YesOrNo
    )
    minutes_to_come = Choice(
        [(n, n) for n in limits.MINUTES_TO_COME], initial=3, label=_("Minutes to come to a table")
    )
    breaks = forms.BooleanField(
        required=False, label=_("I start each stage myself"), widget=YesOrNo
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        own = user.memberships.filter(state=Membership.State.MEMBER)
        clubs = Club.objects.filter(pk__in=own.values("club")).order_by("name")
        self.fields["club"].queryset = clubs  # type: ignore[attr-defined]
        self.has_clubs = clubs.exists()
        for name, (_label, values) in CHOICES.items():
            # Without naming the usual value, which changes with the preset that is chosen.
            self.fields[name].widget.choices = [("", _("As usual")), *values.items()]
        if not self.has_clubs:
            self.fields["access"].widget.choices = Access.choices[:-1]

    def systems(self) -> list[tuple[Any, StrOrPromise]]:
        return [(option, SYSTEM_LINES[option.data["value"]]) for option in self["system"]]

    def folds(self) -> list[tuple[StrOrPromise, list[forms.BoundField], bool]]:
        more = ("description", "stages", "seconds", "minutes_to_come", "breaks", "rated")
        groups = {_("More options"): more, _("Rules"): ("preset", *CHOICES)}
        return [
            (title, [self[name] for name in names], any(self[name].errors for name in names))
            for title, names in groups.items()
        ]

    def clean(self) -> None:
        wants_rated = self.cleaned_data.get("rated")
        super().clean()
        if self.errors:
            return
        chosen = self.cleaned_data
        if chosen["system"] == System.DUPLICATE and {"limit", "rounds"}.isdisjoint(self.data):
            chosen |= USUAL_LENGTH._asdict()
        if chosen["club"] and "access" not in self.data:
            chosen["access"] = Access.CLUB
        if chosen["access"] != Access.CLUB:
            chosen["club"] = None
        elif not chosen["club"]:
            self.add_error("access", _("Choose one of your clubs."))
        if chosen["weekly"] and not chosen["club"]:
            self.add_error("weekly", _("Only a club's tournament can repeat each week."))
        elif chosen["weekly"] and not chosen["starts_at"]:
            self.add_error("starts_at", _("A weekly tournament needs a set time."))
        if wants_rated and chosen["system"] == System.DUPLICATE:
            self.add_error("rated", _("Games on shared deals are not rated."))
        elif wants_rated and not chosen["rated"]:
            self.add_error("rated", _("Games with changed house rules are not rated."))

    def tournament_fields(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        same = ("name", "description", "system", "seats", "stages", "access", "club", "starts_at")
        return {name: chosen[name] for name in (*same, "minutes_to_come")} | {
            "has_breaks": chosen["breaks"],
            "table_options": self.table_options(),
        }

    def weekly_in(self) -> ZoneInfo | None:
        zone = self.named_zone or ZoneInfo(settings.TIME_ZONE)
        return zone if self.cleaned_data["weekly"] else None


class AnnouncementForm(forms.Form):
    text = TypedLine(label=_("Announcement"), max_length=limits.LONGEST_NOTE)


class CorrectionForm(forms.Form):
    """A place for each player, or in duplicate a margin."""

    reason = TypedLine(
        label=_("Reason"), max_length=limits.LONGEST_NOTE, help_text=_("Everybody sees it.")
    )

    def __init__(self, tournament: Tournament, meeting: Meeting, *args: Any) -> None:
        super().__init__(*args)
        self.is_by_margin = tournament.system == System.DUPLICATE
        self.needs_a_winner = tournament.system == System.KNOCKOUT
        self.results = list(meeting.results.select_related("entry__user"))
        places = [*((n, f"{n}.") for n in range(1, len(self.results) + 1)), ("", _("Did not come"))]
        for result in self.results:
            common: dict[str, Any] = {"label": result.entry.name, "required": False}
            has_come = result.outcome != Outcome.ABSENT
            self.fields[f"result-{result.pk}"] = (
                forms.IntegerField(
                    min_value=-999,
                    max_value=999,
                    initial=round(result.margin or 0) if has_come else None,
                    **common,
                )
                if self.is_by_margin
                else forms.TypedChoiceField(
                    choices=places,
                    coerce=int,
                    empty_value=None,
                    initial=result.place if has_come else "",
                    **common,
                )
            )
        self.order_fields([name for name in self.fields if name != "reason"])

    def values(self) -> dict[int, int | None]:
        return {each.pk: self.cleaned_data.get(f"result-{each.pk}") for each in self.results}

    def clean(self) -> None:
        given = [value for value in self.values().values() if value is not None]
        if self.errors or self.is_by_margin or not given:
            return
        if 1 not in given or (self.needs_a_winner and given.count(1) > 1):
            raise forms.ValidationError(_("Give the first place to one of the players."))
