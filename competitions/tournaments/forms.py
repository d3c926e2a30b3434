"""Making a tournament, changing it, and what its organiser types while it runs."""

from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import guest_names, nicknames, sanctions
from accounts.models import User
from accounts.typed_text import TypedLine
from competitions.models import Club, Entrant, Membership, Tournament
from competitions.models import tournaments as limits
from competitions.tournaments.fields import StartField, zone_named
from games.engine.house_rules import choices_for
from games.engine.lengths import Length
from games.tables.forms import COMPUTER_FIELDS, NewTableForm, YesOrNo
from games.tables.rules_form import Choice
from games.wording.house_rules import CHOICES

System, Access, Cards = Tournament.System, Tournament.Access, Tournament.Cards

MOST_NAMED = 10
FURTHEST_START = timedelta(days=366)
USUAL_LENGTH = Length.of_match(3)
TABLE_OPTIONS = ("limit", "rounds", "seconds", "rated", "rules")
SYSTEM_LINES = {
    System.SWISS: _("Everybody plays every stage, against those with a like score."),
    System.KNOCKOUT: _("The best of each table go on, until one is left."),
    System.DUPLICATE: _("Every table gets the same deals, so the luck of the cards drops out."),
    System.ROUND_ROBIN: _("Everybody meets everybody."),
}
CARDS_LINES = {
    Cards.SITE: _("Everybody plays on a phone or a computer."),
    Cards.REAL: _("You enter the names and the results. The site pairs and counts."),
    Cards.MIXED: _("Both. A table with somebody from your list uses real cards."),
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
    weeks = Choice(
        [("this", _("Only this week")), ("all", _("This week and all later ones"))],
        initial="all",
        label=_("The change is for"),
    )
    # The browser fills these in, so no value of theirs may refuse the form.
    time_zone = forms.Field(required=False, widget=forms.HiddenInput)
    utc_offset = forms.Field(required=False, widget=forms.HiddenInput)

    def __init__(self, user: User, *args: Any, of: Tournament | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user, self.of = user, of
        if of and not of.is_open:
            del self.fields["starts_at"]
        elif of and of.starts_at and not self.is_bound:
            self.fields["starts_at"].widget.attrs["data-moment"] = of.starts_at.isoformat()
        if not (of and of.season and of.season.is_on):
            del self.fields["weeks"]

    def full_clean(self) -> None:
        with timezone.override(self.named_zone or self._zone_by_offset):
            super().full_clean()

    @property
    def named_zone(self) -> ZoneInfo | None:
        """The organiser's, as their browser names it. Without one, the site's is used."""
        return zone_named(self.data.get("time_zone", ""))

    @property
    def zone(self) -> ZoneInfo:
        return self.named_zone or ZoneInfo(settings.TIME_ZONE)

    def tournament_fields(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("name", "description")}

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
        stored = self.of and self.of.starts_at
        if start and stored and start == stored.replace(second=0, microsecond=0):
            return stored
        if start and start <= timezone.now():
            raise forms.ValidationError(_("That time has passed."))
        if start and start > timezone.now() + FURTHEST_START:
            raise forms.ValidationError(_("Choose a time within a year."))
        return start


class TablesForm(NewTableForm):
    needs_a_clock = _("A rated tournament needs a clock.")

    seats = Choice([(n, n) for n in limits.TABLE_SIZES], initial=2, label=_("Players at a table"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("min_rating", "max_rating", "no_spectators", *COMPUTER_FIELDS):
            self.fields[name].disabled = True
        self.fields["limit"].initial = USUAL_LENGTH.key
        self.fields["rated"].initial = False

    def may_have_no_clock(self) -> bool:
        return not self.cleaned_data["rated"]

    def table_options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in TABLE_OPTIONS}


class TournamentForm(WordsForm, TablesForm):
    system = Choice(System.choices, initial=System.SWISS, label=_("System"))
    cards = Choice(Cards.choices, initial=Cards.SITE, label=_("Cards"))
    advance = Choice(
        [(n, n) for n in range(1, max(limits.TABLE_SIZES))],
        initial=1,
        label=_("How many go on from a table"),
    )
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
        if self.of and self.of.season:
            self.fields["weekly"].disabled = True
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

    def card_options(self) -> list[tuple[Any, StrOrPromise]]:
        return [(option, CARDS_LINES[option.data["value"]]) for option in self["cards"]]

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
        if chosen["system"] != System.KNOCKOUT:
            chosen["advance"] = 1
        for name, sentence in (self._misfits(wants_rated) | self._misfits_to_players()).items():
            self.add_error(name, sentence)

    def _misfits(self, wants_rated: object) -> dict[str, StrOrPromise]:
        chosen, misfits = self.cleaned_data, dict[str, StrOrPromise]()
        was_the_clubs = self.of and self.of.club and chosen.get("weeks") == "all"
        if (chosen["weekly"] or was_the_clubs) and not chosen.get("club"):
            misfits["access" if was_the_clubs else "weekly"] = _(
                "Only a club's tournament can repeat each week."
            )
        elif (chosen["weekly"] or "weeks" in chosen) and not chosen["starts_at"]:
            misfits["starts_at"] = _("A weekly tournament needs a set time.")
        if chosen["advance"] >= chosen["seats"]:
            misfits["advance"] = _("Fewer must go on than sit at a table.")
        if chosen["system"] == System.DUPLICATE and chosen["cards"] != Cards.SITE:
            misfits["cards"] = _("A duplicate needs the same deals, which only the site can give.")
        if wants_rated and chosen["system"] == System.DUPLICATE:
            misfits["rated"] = _("Games on shared deals are not rated.")
        elif wants_rated and chosen["cards"] == Cards.REAL:
            misfits["rated"] = _("Games with real cards are not rated.")
        elif wants_rated and not chosen["rated"]:
            misfits["rated"] = _("Games with changed house rules or two decks are not rated.")
        return misfits

    def _misfits_to_players(self) -> dict[str, StrOrPromise]:
        """A change puts nobody out, so one that a player does not fit names them."""
        chosen, misfits = self.cleaned_data, dict[str, StrOrPromise]()
        players = self.of.players if self.of else Entrant.objects.none()
        with_browsers, club = players.filter(user__is_only_a_name=False), chosen.get("club")
        unfit = {
            "access": (club and with_browsers.exclude(user__in=club.players.values("user"))),
            "rated": chosen["rated"] and with_browsers.filter(user__is_guest=True),
            "cards": chosen["cards"] == Cards.SITE and players.filter(user__is_only_a_name=True),
        }
        for name, entries in unfit.items():
            if entries:
                names = ", ".join(entry.name for entry in entries[:MOST_NAMED])
                misfits[name] = _("These players could then not play: %(names)s") % {"names": names}
        if players.count() > (most := Tournament(system=chosen["system"]).most_players):
            misfits["system"] = _("This system takes at most %(most)d players.") % {"most": most}
        return misfits

    def tournament_fields(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        same = ("name", "description", "system", "seats", "stages", "access", "club", "starts_at")
        return {name: chosen[name] for name in (*same, "minutes_to_come", "advance", "cards")} | {
            "has_breaks": chosen["breaks"],
            "table_options": self.table_options(),
        }

    def weekly_in(self) -> ZoneInfo | None:
        return self.zone if self.cleaned_data["weekly"] else None


def form_for_changing(user: User, tournament: Tournament, typed: QueryDict | None) -> WordsForm:
    """A field that a program leaves out stays as it is. A box that is left out is unticked."""
    table = tournament.usual_table
    same = ("name", "description", "system", "seats", "stages", "access", "minutes_to_come")
    stored = {name: getattr(tournament, name) for name in (*same, "advance", "cards")}
    stored |= {
        "limit": table.length.key,
        "seconds": table.seconds,
        "starts_at": tournament.starts_at,
    }
    stored |= {"club": tournament.club and tournament.club.code}
    ticked = {"rated": table.rated, "breaks": tournament.has_breaks}
    rules = choices_for(table.chosen_rules)
    kind = TournamentForm if tournament.is_open else WordsForm
    if typed is None:
        return kind(user, of=tournament, initial=stored | rules | ticked)
    return kind(user, stored | ({} if "preset" in typed else rules) | typed.dict(), of=tournament)


class AnnouncementForm(forms.Form):
    text = TypedLine(label=_("Announcement"), max_length=limits.LONGEST_NOTE)
