"""A tournament's standings and tables, rendered once for all who look at them."""

from functools import partial
from threading import Lock
from typing import Any

from django.core.cache import caches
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

_rendering = Lock()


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
    """A large one is rendered once for each change, and only links to its earlier stages."""
    key, context = f"board:{tournament.code}:{get_language()}", board_context(tournament)
    if html := _copy_of(tournament, key):
        return html
    if tournament.entries.count() <= LARGE_FIELD:
        return render_to_string("tournaments/board.html", context)
    with _rendering:
        if html := _copy_of(tournament, key):
            return html
        if tournament.system != Tournament.System.KNOCKOUT:
            context["stages"] = [overview.present_meetings(tournament)]
            context["linked_stages"] = range(1, tournament.stage + (not tournament.is_running))
        html = render_to_string("tournaments/board.html", context)
        caches["template_fragments"].set(key, (tournament.revision, html), NAMES_KEPT_SECONDS)
        return html


def _copy_of(tournament: Tournament, key: str) -> SafeString | None:
    revision, html = caches["template_fragments"].get(key, (-1, None))
    return html if revision >= tournament.revision else None
