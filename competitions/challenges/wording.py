"""A result in words, and as a line to share."""

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.models import Entry


def with_sign(margin: float) -> str:
    whole = round(margin)
    return f"{whole:+d}".replace("-", "−") if whole else "0"


def result_in_words(entry: Entry) -> str:
    match entry.outcome:
        case Entry.Outcome.CHINCHON:
            return "¡Chinchón!"
        case Entry.Outcome.LOST_TO_CHINCHON:
            return _("Lost to a Chinchón")
        case Entry.Outcome.RESIGNED:
            return _("Resigned")
        case Entry.Outcome.UNFINISHED:
            return _("Not finished")
    return with_sign(entry.margin)


def line_to_share(entry: Entry) -> str:
    """It tells who won each round, and no card."""
    day = date_format(entry.challenge.day, "SHORT_DATE_FORMAT") if entry.challenge.day else ""
    squares = ("🟩" if each > 0 else "🟥" if each < 0 else "⬜" for each in entry.round_margins)
    return f"{settings.SITE_NAME} {result_in_words(entry)} {''.join(squares)} {day}".strip()
