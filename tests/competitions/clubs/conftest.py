import pytest

from competitions.models import Club
from tests import cast


@pytest.fixture
def family(make_user):
    """A club of three guests, who played one game. Yaya won it, and is the admin."""
    table, _, *people = cast.family_playing("Yaya", "Beto", "Luz", preset="conga", limit=50)
    for seat in (2, 1):
        cast.resign(table, seat)
    people[0].post(f"/tables/{table.code}/club/")
    return Club.objects.get(), *people
