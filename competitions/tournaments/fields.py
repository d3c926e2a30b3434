"""Form fields for a moment in somebody's own time zone."""

from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms


class StartField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def clean(self, value: Any) -> datetime | None:
        # PostgreSQL takes no offset that has seconds, or that is over 16 hours.
        start: datetime | None = super().clean(value)
        try:
            return start and start.astimezone(UTC)
        except OverflowError:
            raise forms.ValidationError(self.error_messages["invalid"]) from None


def zone_named(typed: str) -> ZoneInfo | None:
    name = _zones().get(typed.strip().lower())
    return ZoneInfo(name) if name else None


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
