"""The tournament's lock. Code that also needs a table's lock takes this one first."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.http import Http404

from broadcast.nudges import nudge
from competitions.models import Tournament

MOST_NUDGED = 32
"""A larger field would load its pages all at once. Those pages ask by themselves, in turn."""


@contextmanager
def changing_tournament(tournament_id: int) -> Iterator[Tournament]:
    """Yields the locked tournament, and afterwards has its people's pages load their live parts."""
    with transaction.atomic():
        if not Tournament.objects.filter(pk=tournament_id).update(revision=F("revision") + 1):
            raise Http404
        tournament = Tournament.objects.get(pk=tournament_id)
        yield tournament
        players = list(tournament.entries.values_list("user", flat=True)[: MOST_NUDGED + 1])
        if len(players) <= MOST_NUDGED:
            nudge(*filter(None, {tournament.organiser_id, *players}))
