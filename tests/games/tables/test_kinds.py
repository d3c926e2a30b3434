"""A table's kind follows its seats until its game begins, and decides what it allows."""

import pytest

from games.models import Table
from games.models.kinds import POLICIES, Kind
from games.tables import seating
from tests import cast, tournaments


def kind_of(table):
    return Table.objects.get(pk=table.pk).kind


def test_every_kind_has_a_policy():
    assert set(POLICIES) == set(Kind)


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"access": "anyone"}, "lobby"),
        ({"access": "invited", "rated": True}, "lobby"),
        ({"access": "friends"}, "casual"),
        ({"access": "invited", "computers": ["easy"]}, "casual"),
    ],
)
def test_a_table_with_people(ana, ivo, options, kind):
    assert kind_of(cast.playing([ana, ivo], **options)) == kind


def test_a_table_becomes_practice_when_computers_fill_it_and_not_for_good(ana):
    table = cast.seated([ana], seat_count=3, access="invited", rated=True)
    kinds = [kind_of(table)]
    for _ in range(2):
        seating.seat_computer(table, ana, "easy")
        kinds.append(kind_of(table))
    seating.remove_player(table, ana, "Robot 2")
    assert [*kinds, kind_of(table)] == ["lobby", "casual", "practice", "casual"]


def test_a_private_game_that_may_no_longer_be_rated_is_casual(settings, ana, ivo):
    settings.CHINCHON_RATED_GAMES_A_PAIR = 1
    games = [cast.finished(ana, ivo, access="invited") for _ in range(2)]
    assert list(map(kind_of, games)) == ["lobby", "casual"]


@pytest.mark.parametrize(("system", "kind"), [("swiss", "tournament"), ("duplicate", "duplicate")])
def test_a_tournaments_table_leads_back_to_it(client_of, ana, system, kind):
    players = tournaments.field(4)
    tournament = tournaments.started(ana, players, system=system, rounds=3)
    table = tournaments.tables_of(tournament)[0]
    way_back = client_of(tournaments.people_at(table)[0]).get(table.way_back).url
    assert (table.kind, way_back) == (kind, tournament.get_absolute_url())
