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
LARGE_BOARD_PAUSE_SECONDS = 3
"""How often a large board's pages load it at most."""
NAMES_KEPT_SECONDS = 20
"""A new name raises no tournament's revision, so a copy is not used for longer than this."""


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
    """A large one is rendered once for each change, and only links to its earlier stages.

    While one request renews the copy, the others get the old one.
    """
    context = board_context(tournament)
    if tournament.entries.count() <= LARGE_FIELD:
        return render_to_string("tournaments/board.html", context)
    key = f"board:{tournament.code}:{get_language()}"
    revision, made_at, html = cache.get(key, (None, 0, ""))
    is_old = revision != tournament.revision or made_at < time.time() - NAMES_KEPT_SECONDS
    if not html or (is_old and cache.add(f"{key}:renewing", True, LARGE_BOARD_PAUSE_SECONDS)):
        if tournament.system != Tournament.System.KNOCKOUT:
            context["stages"] = [overview.present_meetings(tournament)]
            context["linked_stages"] = range(1, tournament.stage + (not tournament.is_running))
        revision, html = (
            tournament.revision,
            str(render_to_string("tournaments/board.html", context)),
        )
        cache.set(key, (revision, time.time(), html))
        cache.delete(f"{key}:renewing")
    if revision != tournament.revision:
        # No later nudge may come, so the page must ask again by itself.
        html += '<span data-stale-in="1" hidden></span>'
    return SafeString(html)
