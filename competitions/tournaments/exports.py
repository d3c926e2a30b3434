"""A tournament for other programs: as JSON, and for a spreadsheet."""

import csv
import io
import re
from functools import cache

from babel.dates import get_month_names
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models.users import GUEST_MARK
from competitions.models import Tournament
from competitions.tournaments import overview
from games.engine.storing import Json

_NAME_AND_NUMBER = re.compile(r"([^\W\d]{3,})[\s./,-]*\d[\d\s./,:-]*")
_TRUTH_VALUES = {"true", "false", "verdadero", "falso"}


def as_json(tournament: Tournament) -> Json:
    is_cancelled = tournament.state == Tournament.State.CANCELLED
    return {
        "state": Tournament.State.OVER if is_cancelled else tournament.state,
        "cancelled": is_cancelled,
        "players": [
            {"name": entry.name, "place": entry.place, "score": round(entry.score, 3)}
            for entry in overview.ranked(tournament)
        ],
        "stages": [
            [
                {
                    "number": meeting.number,
                    "table": meeting.table.code if meeting.table else None,
                    "players": [result.entry.name for result in meeting.results.all()],
                }
                for meeting in stage
            ]
            for stage in overview.stages_of(tournament)
        ],
    }


def as_csv(tournament: Tournament) -> bytes:
    """As Excel reads it in Spain and Croatia: semicolons, decimal commas, a byte-order mark."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    entries = overview.ranked(tournament)
    is_knockout = tournament.system == Tournament.System.KNOCKOUT
    columns = {"score": _("Stages passed") if is_knockout else _("Score")}
    if not is_knockout:
        columns |= {"opponents": _("Opponents"), "points": _("Card points")}
    writer.writerow([_("Place"), _("Player"), *columns.values()])
    for entry in entries:
        numbers = (_decimal(getattr(entry, name)) for name in columns)
        writer.writerow([entry.place, _as_text(entry.name), *numbers])
    return text.getvalue().encode("utf-8-sig")


def _decimal(number: float | None) -> str:
    return "" if number is None else f"{round(number, 2):g}".replace(".", ",")


def _as_text(name: str) -> str:
    """With an apostrophe, if Excel would read a formula, a number, a date or a truth value."""
    begins_as_text = name[0].isalpha() or name[0] == GUEST_MARK
    parts = _NAME_AND_NUMBER.fullmatch(name.lower())
    is_a_date = parts and any(month.startswith(parts[1]) for month in _months())
    return (
        name if begins_as_text and not (is_a_date or name.lower() in _TRUTH_VALUES) else f"'{name}"
    )


@cache
def _months() -> set[str]:
    return {
        month.lower()
        for language, _name in settings.LANGUAGES
        for context in ("format", "stand-alone")
        for month in get_month_names("wide", context, language).values()
    }
