import pytest
from django.utils.html import strip_tags

from accounts.models import User
from games.models import Table
from tests import cast, deals

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("sent", "game"),
    [
        ({}, (50, 0, "standard", "normal")),
        ({"limit": "", "level": "x"}, (50, 0, "standard", "normal")),
        ({"limit": " R3", "preset": "Conga", "level": "easy"}, (0, 3, "conga", "easy")),
        ({"rounds": 5, "seats": 8, "access": "anyone", "rated": 1}, (0, 5, "standard", "normal")),
    ],
)
def test_the_length_and_the_rules_can_be_chosen(client, sent, game):
    client.post("/practice/", sent)
    table = Table.objects.get()
    assert (table.limit, table.rounds, table.preset, table.seats.last().level) == game
    assert (table.seat_count, table.seconds, table.access, table.rated) == (2, 0, "invited", False)


def test_an_unknown_length_is_named_and_makes_no_guest(client):
    page = client.post("/practice/", {"limit": "71"}, follow=True).text
    assert "Length: Select a valid choice. 71" in page
    assert not User.objects.exists()


def test_the_history_shows_the_final_scores(client, ana, ivo):
    table = cast.playing([ana, ivo], deals.CLOSES_AT_ONCE, limit=1)
    cast.close_at_once(table, "6o")
    page = " ".join(strip_tags(client.get("/players/Ivo/").text).split())
    assert "Ana −8 Ivo 26 Short game" in page
