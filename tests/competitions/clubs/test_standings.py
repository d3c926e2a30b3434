"""A large club's standings, whose finished games are added up only once."""

import pytest

from competitions.clubs import standings
from competitions.clubs.standings import LEADERS_SHOWN, Standing
from games.models import Table
from games.tables import seating
from tests import cast
from tests.competitions.clubs.club_life import play
from tests.competitions.clubs.club_life import standings as shown_to


def rows_at(*places):
    return [Standing(place, number, 1, 0, 1) for number, place in enumerate(places)]


@pytest.mark.parametrize(
    ("places", "shown"),
    [
        (range(1, 50), LEADERS_SHOWN),
        ([*range(1, 29), 29, 29, 29, 32], 28),
        ([1] * 35 + [36], 35),
        ([1, 2] + [None] * 40, LEADERS_SHOWN),
    ],
)
def test_the_first_rows_cut_through_no_tie(places, shown):
    assert len(standings.leaders(rows_at(*places), None)) == shown


def test_the_viewers_own_row_is_always_there_and_only_once():
    rows = rows_at(*range(1, 50))
    assert standings.leaders(rows, 40) == [*rows[:LEADERS_SHOWN], rows[40]]
    assert standings.leaders(rows, 3) == rows[:LEADERS_SHOWN]


def test_what_was_added_up_follows_a_running_game_and_a_login(
    family, ana, time_machine, django_capture_on_commit_callbacks
):
    club, yaya, beto, _ = family
    for browser in (yaya, beto):
        browser.post(club.link_path)
    table = seating.active_table(beto.user)
    Table.objects.filter(pk=table.pk).update(seat_count=2)
    time_machine.move_to(table.created_at)
    time_machine.shift(standings.KEPT_SECONDS + 1)
    assert shown_to(beto, club.get_absolute_url())[0] == (1, "~Yaya", 1, 1)
    play(seating.active_table(beto.user), 1)
    assert shown_to(beto, club.get_absolute_url())[0] == (1, "~Yaya", 2, 2)
    with django_capture_on_commit_callbacks(execute=True):
        cast.log_in(yaya, "Ana")
    assert shown_to(beto, club.get_absolute_url())[0] == (1, "Ana", 2, 2)
