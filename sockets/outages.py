"""What players are told while a part of the site is down."""

from collections.abc import Collection

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from redis import RedisError

from accounts.refusals import Refusal
from broadcast.database_threads import CONNECTION_ERRORS
from sockets.process import process

OUTAGE_ERRORS = (*CONNECTION_ERRORS, RedisError)

# The most serious first: without the database or Redis, the sweep stands still too.
SENTENCES = {
    "database": _("The site cannot save anything right now. Your game and your time are safe."),
    "disk": _("The site's disk is full, so a move may not be saved. Your game is safe."),
    "redis": _(
        "Part of the site is down. Moves may come late, and clocks and computer players are paused."
    ),
    "sweep": _("Part of the site is down. Clocks and computer players are paused."),
    "computers": _("Part of the site is down. Computer players wait until their time is up."),
    "rankings": _("Part of the site is down. Rankings and reviews will catch up later."),
}


class Unavailable(Refusal):
    code = "unavailable"
    sentence = SENTENCES["database"]


def sentence_for(down: Collection[str]) -> str:
    return next((str(sentence) for part, sentence in SENTENCES.items() if part in down), "")


def page_context(request: HttpRequest) -> dict[str, str]:
    return {"outage": sentence_for(process.down)}
