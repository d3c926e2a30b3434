"""A kitchen table's game counts for a club."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from chinchon_site.people import person
from chinchon_site.tasks import clean_up
from competitions.models import CountedPad
from pads.models import Pad
from tests.competitions.clubs.club_life import standings


@pytest.fixture
def pad(family):
    """Its address. Beto keeps it, and Abuela has won."""
    beto = family[2]
    address = beto.post("/pad/", {"names": "beto\nAbuela", "limit": 1}).url
    beto.post(f"{address}round/", {"points": [30, -10]})
    return address


def count(client, club, **fields):
    return client.post(f"/clubs/{club.code}/count/?pad={Pad.objects.get().code}", fields)


def games_of(client, club):
    return {name: (wins, games) for _, name, wins, games in standings(client, club.link_path)}


def test_a_member_counts_it_once_and_it_follows_the_pad_and_outlasts_it(family, pad, time_machine):
    club, yaya, beto, _ = family
    assert ["Count it for" in each.get(pad).text for each in (yaya, Client())] == [True, False]
    for _ in range(2):
        assert count(yaya, club).url == club.get_absolute_url()
    assert games_of(yaya, club) == {
        "~Yaya": (1, 1),
        "Abuela": (1, 1),
        "~Beto": (0, 2),
        "~Luz": (0, 1),
    }
    beto.post(f"{pad}undo/")
    assert "Abuela" not in games_of(yaya, club)
    beto.post(f"{pad}round/", {"points": [-10, 30]})
    time_machine.move_to(timezone.now() + timedelta(days=40))
    clean_up()
    assert (Pad.objects.count(), games_of(yaya, club)["~Beto"]) == (0, (1, 2))
    assert person.export(beto.user)["club_games_with_real_cards"][0]["total"] == -10


def test_one_person_is_not_two_names_and_only_an_admin_takes_anothers_game_out(family, pad):
    club, yaya, beto, luz = family
    assert "the same person" in count(beto, club, **{"seat-1": beto.user.pk}).text
    count(beto, club, **{"seat-1": luz.user.pk})
    assert games_of(yaya, club)["~Luz"] == (1, 2)
    for client, left in ((luz, 1), (yaya, 0)):
        client.post(f"/clubs/{club.code}/counted/{CountedPad.objects.get().pk}/")
        assert CountedPad.objects.count() == left
