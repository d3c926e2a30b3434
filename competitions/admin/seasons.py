"""The site's own weekly tournaments. They are the host's, so moderators cannot change them."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from competitions.models import Season, Tournament
from competitions.models.tournaments import MOST_STAGES
from competitions.tournaments import seasons
from competitions.tournaments.fields import zone_named
from competitions.tournaments.forms import USUAL_LENGTH, TablesForm
from competitions.tournaments.lock import changing_tournament

_OF_THE_TABLES = TablesForm.base_fields


class SeasonForm(forms.ModelForm[Season]):
    weekday = forms.TypedChoiceField(
        choices=WEEKDAYS.items(), coerce=int, label=_("Day of the week")
    )
    time_zone = forms.CharField(label=_("Time zone"), required=False, initial=settings.TIME_ZONE)
    preset, limit, seconds, rated = (
        _OF_THE_TABLES[n] for n in ("preset", "limit", "seconds", "rated")
    )

    class Meta:
        model = Season
        fields = (
            "name",
            "description",
            "weekday",
            "local_time",
            "time_zone",
            "system",
            "seats",
            "stages",
            "minutes_to_come",
            "is_on",
        )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["limit"] = USUAL_LENGTH.key
        if self.instance.pk:
            table = self.instance.usual_table
            usual = {"preset": table.preset, "limit": table.length.key}
            self.initial.update(usual, seconds=table.seconds, rated=table.rated)

    def clean_time_zone(self) -> str:
        typed = self.cleaned_data["time_zone"] or settings.TIME_ZONE
        if zone := zone_named(typed):
            return zone.key
        raise forms.ValidationError(
            _("“%(zone)s” is not a time zone that this site knows."), params={"zone": typed}
        )

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        chosen = self.cleaned_data
        if chosen["stages"] > MOST_STAGES:
            self.add_error("stages", _("At most %(most)d.") % {"most": MOST_STAGES})
        if chosen["rated"] and chosen["system"] == Season.System.DUPLICATE:
            self.add_error("rated", _("Games on shared deals are not rated."))
        tables = TablesForm(
            {name: chosen[name] for name in ("preset", "limit", "seconds", "rated")}
        )
        if tables.is_valid():
            self.instance.table_options = tables.table_options()


@admin.register(Season)
class SeasonAdmin(admin.ModelAdmin[Season]):
    form = SeasonForm
    list_display = ("name", "day", "local_time", "time_zone", "is_on")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        return Season.objects.filter(access=Season.Access.ANYONE)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("Day of the week"))
    def day(self, season: Season) -> str:
        return str(WEEKDAYS[season.weekday])

    def save_model(self, request: HttpRequest, season: Season, form: Any, change: bool) -> None:
        """The week that is open follows the change, and keeps its players."""
        season.organiser_id = season.organiser_id or request.user.pk
        week = change and season.tournaments.filter(state=Tournament.State.OPEN).first()
        if not week:
            season.opened_until = None if "is_on" in form.changed_data else season.opened_until
        elif {"weekday", "local_time", "time_zone"}.intersection(form.changed_data):
            season.opened_until = seasons.next_start(season, timezone.now())
        season.sequence = max(season.sequence, week.sequence if week else 0) + form.has_changed()
        season.save()
        if not season.is_on:
            seasons.end(season)
        elif week:
            with changing_tournament(week.pk):
                still_open = Tournament.objects.filter(pk=week.pk, state=Tournament.State.OPEN)
                still_open.update(**seasons.plan_of(season), starts_at=season.opened_until)
        seasons.open_next_week(season.pk)
