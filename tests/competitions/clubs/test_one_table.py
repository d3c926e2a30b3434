"""A club's button, its link, the family's first link and "Rematch" lead to the same table."""

from datetime import timedelta

from django.utils import timezone

from games.models import Admission, Table
from games.tables import seating
from tests import cast
from tests.competitions.clubs.club_life import play


def evening(club, *people):
    for each in people:
        each.post(club.link_path)
    table = seating.active_table(people[0].user)
    Table.objects.filter(pk=table.pk).update(seat_count=len(people))
    return table


def test_who_comes_during_the_clubs_game_is_at_its_rematch(family):
    club, yaya, beto, luz = family
    play(game := evening(club, yaya, beto))
    assert "Play the next game" in luz.get(club.link_path).text
    url = luz.post(club.link_path).url
    assert cast.view_of(game)["newcomers"] == ["~Luz"]
    cast.resign(game, 0)
    assert yaya.post(f"/tables/{game.code}/rematch/").url == beto.post(club.link_path).url == url


def test_the_first_link_leads_to_the_present_table_of_any_gathering(family, time_machine):
    club, yaya, beto, luz = family
    first_link = Admission.objects.get(user=None).link_path
    time_machine.move_to(timezone.now() + timedelta(days=7))
    url = beto.post(f"/clubs/{club.code}/rules/", {"limit": 70, "seats": 4}).url
    assert club.gatherings.count() == 2
    assert (
        beto.get(first_link).url == yaya.post(first_link).url == luz.post(club.link_path).url == url
    )


def test_the_ninth_begins_another_gathering_and_each_room_names_the_other(family):
    club, *people = family
    people += [cast.visitor_at(club.link_path, name) for name in "ABCDE"]
    first = evening(club, *people)
    ninth = cast.visitor_at(club.link_path, "Nine")
    second = seating.active_table(ninth.user)
    assert second.gathering != first.gathering
    assert "~Yaya" in ninth.get(f"/tables/{second.code}/club/").text
    assert "~Nine" in people[0].get(f"/tables/{first.code}/club/").text


def test_a_members_game_against_the_computer_keeps_nobody_waiting(family):
    club, yaya, beto, _ = family
    beto.post(f"/clubs/{club.code}/rules/", {"seats": 2, "bots": 1})
    play(practice := seating.active_table(beto.user))
    yaya.post(club.link_path)
    assert seating.active_table(yaya.user).gathering != practice.gathering
