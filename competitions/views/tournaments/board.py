"""A tournament's standings and tables, rendered once for all who look at them."""

import time
from functools import partial
from typing import Any

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from competitions.models import Tournament
from competitions.tournaments import overview
from competitions.tournaments.systems import scoring

LARGE_FIELD = 32
LARGE_BOARD_SECONDS = 20
STALE_BOARD_SECONDS = 600


def board_context(tournament: Tournament) -> dict[str, Any]:
    return {
        "tournament": tournament,
        "ranked": SimpleLazyObject(partial(overview.ranked, tournament)),
        "stages": SimpleLazyObject(partial(overview.stages_of, tournament)),
        "notes": tournament.notes.select_related("corrected").order_by("-pk")[:50],
        "worst": -scoring.LOWEST_IN_DUPLICATE,
        "chinchon_bonus": scoring.CHINCHON_BONUS,
    }


def board_of(tournament: Tournament) -> SafeString:
    """A large one takes long to render and changes every second, so a recent copy is served.

    One request renews that copy, and the others meanwhile get the old one.
    """
    render = partial(render_to_string, "tournaments/board.html", board_context(tournament))
    if tournament.entries.count() <= LARGE_FIELD:
        return render()
    key = f"board:{tournament.code}:{get_language()}"
    stage = (tournament.state, tournament.stage, tournament.stage_ended_at)
    of_stage, revision, made_at, html = cache.get(key, (None, None, 0, ""))
    is_old = of_stage != stage or made_at < time.time() - LARGE_BOARD_SECONDS
    if not html or (is_old and cache.add(f"{key}:renewing", True, LARGE_BOARD_SECONDS)):
        revision, html = tournament.revision, str(render())
        cache.set(key, (stage, revision, time.time(), html), STALE_BOARD_SECONDS)
        cache.delete(f"{key}:renewing")
    if revision != tournament.revision:
        # No later nudge may come, so the page must ask again by itself.
        html += f'<span data-stale-in="{LARGE_BOARD_SECONDS}" hidden></span>'
    return SafeString(html)
