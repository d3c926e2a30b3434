"""The club's lock. Code that also needs a table's lock takes this one first."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import Http404

from broadcast.nudges import Topic, nudge, nudge_followers
from competitions.models import Club


@contextmanager
def changing_club(club_id: int) -> Iterator[Club]:
    """Yields the locked club, and afterwards has its people's pages load their live parts."""
    with transaction.atomic():
        club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
        if club is None:
            raise Http404
        people = club.memberships.filter(user__connections__isnull=False)
        nudge(Topic.CLUBS, *people.values_list("user_id", flat=True))
        nudge_followers("club", club_id)
        yield club
