"""The tournament's lock. Code that also needs a table's lock takes this one first."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.http import Http404

from broadcast.nudges import nudge_followers
from competitions.models import Tournament


@contextmanager
def changing_tournament(tournament_id: int) -> Iterator[Tournament]:
    """Yields the locked tournament, and afterwards has its open pages follow."""
    with transaction.atomic():
        if not Tournament.objects.filter(pk=tournament_id).update(revision=F("revision") + 1):
            raise Http404
        yield Tournament.objects.get(pk=tournament_id)
        nudge_followers("tournament", tournament_id)
