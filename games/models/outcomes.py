"""How a player's game ended, and the words for it on every page."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Outcome(models.TextChoices):
    PLAYED = "played", pgettext_lazy("how a game ended", "played")
    RESIGNED = "resigned", _("resigned")
    TIMED_OUT = "timed_out", _("out of time")
    ABSENT = "absent", _("did not come")
    REMOVED = "removed", pgettext_lazy("from a tournament", "removed")
    BYE = "bye", _("no opponent")
    STOPPED = "stopped", _("game stopped")


class PutOutBy(models.TextChoices):
    """Who resigned in a player's place."""

    PLAYERS = "players", _("was away")
    ORGANISER = "organiser", _("removed by the organiser")
    MODERATORS = "moderators", _("removed by the moderators")
