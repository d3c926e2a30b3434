"""Form fields for a moment in somebody's own time zone."""

from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class StartField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


class TimeZoneField(forms.CharField):
    """Left out, it is the site's."""

    def clean(self, value: Any) -> ZoneInfo:
        typed = super().clean(value) or timezone.get_default_timezone_name()
        if typed.lower() not in _zones():
            raise forms.ValidationError(
                _("“%(zone)s” is not a time zone that this site knows."), params={"zone": typed}
            )
        return ZoneInfo(_zones()[typed.lower()])


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
