"""Changing a tournament before its start, and its calendar file."""

from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from competitions import sweep
from competitions.clubs import founding
from competitions.models import Season, Tournament
from competitions.tournaments import entering, listing_names, organising
from tests import cast
from tests import tournaments as t

MADRID = {"time_zone": "Europe/Madrid"}


@pytest.fixture(autouse=True)
def _in_march(time_machine):
    time_machine.move_to(datetime(2031, 3, 20, tzinfo=UTC))


def change(client, tournament, **fields):
    page = client.post(f"{tournament.get_absolute_url()}change/", fields)
    tournament.refresh_from_db()
    return page


def events(client, tournament):
    file = client.get(f"{tournament.get_absolute_url()}calendar.ics").content
    return {
        str(each["uid"]): (f"{each['dtstart'].dt:%d %H}", each["sequence"], each["status"])
        for each in Calendar.from_ical(file).walk("VEVENT")
    }


def test_everything_changes_the_entries_stay_and_the_players_are_told(
    client_of, ana, ivo, eva, time_machine
):
    cup = t.made(ana, [ana, ivo, eva], preset="conga")
    time_machine.shift(1)
    change(
        client_of(ana),
        cup,
        system="knockout",
        seats=4,
        advance=2,
        seconds=0,
        limit="r5",
        access="link",
    )
    assert (cup.system, cup.advance, cup.access, cup.usual_table.preset) == (
        "knockout",
        2,
        "link",
        "conga",
    )
    assert (
        "Length, Players at a table, System, Time for a turn" in client_of(ivo).get("/inbox/").text
    )
    organising.give_the_word(cup)
    (table,) = t.tables_of(cup)
    assert (table.rounds, table.seconds, table.seat_count) == (5, 0, 3)
    change(client_of(ana), cup, name="Later", seats=2)
    assert (cup.name, cup.seats) == ("Later", 4)


def test_a_form_that_is_saved_untouched_changes_nothing(client_of, ana, ivo):
    club, client = founding.found(ana, "Primos"), client_of(ana)
    options = {"preset": "argentina", "close_at_most": "3", "breaks": "on", "cards": "mixed"}
    cup = t.made(
        ana, [ana], club=club.code, weekly="on", starts_at="2031-03-28T20:00", **options, **MADRID
    )
    form = client.get(f"{cup.get_absolute_url()}change/").context["form"]
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}

    def stored():
        return list(Season.objects.values()), Tournament.objects.values().get() | {"revision": 0}

    before = stored()
    assert change(client, cup, **shown | {"starts_at": t.typed(cup.starts_at)}).status_code == 302
    assert (stored(), cup.notes.count()) == (before, 0)


def test_a_change_that_would_put_somebody_out_names_them(client_of, ana, ivo):
    cup, club = t.made(ana, [ivo]), founding.found(ana, "Primos")
    cast.visitor_at(f"{cup.get_absolute_url()}join/", "Luz")
    assert "could then not play: ~Luz<" in change(client_of(ana), cup, rated="on").text
    assert "not play: Ivo, ~Luz" in change(client_of(ana), cup, access="club", club=club.code).text


@pytest.mark.parametrize(
    ("weeks", "next_start", "seats"), [("this", "04 18", 2), ("all", "04 19", 3)]
)
def test_a_weekly_change_is_for_this_week_or_for_all(client_of, ana, weeks, next_start, seats):
    club, client = founding.found(ana, "Primos"), client_of(ana)
    week = t.made(ana, club=club.code, weekly="on", starts_at="2031-03-28T20:00", **MADRID)
    before = events(client, week)
    change(client, week, starts_at="2031-03-28T21:00", seats=3, weeks=weeks, **MADRID)
    organising.cancel(week)
    sweep.sweep()
    later = Tournament.objects.get(state="open")
    assert (f"{later.starts_at:%d %H}", later.seats) == (next_start, seats)
    after = events(client, later)
    first, second, *_ = before
    assert (before[first], before[second]) == (("28 19", 0, "CONFIRMED"), ("04 18", 0, "CONFIRMED"))
    assert after[first] == ("28 20", 2, "CANCELLED")
    assert (after[second][0], after[second][1] > 0) == (next_start, weeks == "all")
    assert len(before) > 26
    assert before.keys() < after.keys()


def test_a_listed_name_and_a_member_of_that_name_both_stay_when_it_moves_to_a_club(client_of, ana):
    club, cup = founding.found(ana, "Primos"), t.made(ana, cards="mixed")
    listing_names.enter(cup, "Ana")
    entering.join(cup, ana)
    change(client_of(ana), cup, access="club", club=club.code)
    assert (cup.club, cup.players.count(), club.players.count()) == (club, 2, 2)


def test_a_change_for_one_week_does_not_spread_with_the_next_change_for_all(client_of, ana):
    club, client = founding.found(ana, "Primos"), client_of(ana)
    week = t.made(ana, club=club.code, weekly="on", starts_at="2031-03-28T20:00", **MADRID)
    change(client, week, starts_at="2031-03-28T21:00", seats=3, weeks="this", **MADRID)
    change(client, week, weeks="all", **MADRID)
    change(client, week, name="Los viernes", weeks="all", **MADRID)
    season = Season.objects.get()
    assert (week.seats, season.name, season.local_time.hour, season.seats) == (3, week.name, 20, 2)


def test_the_calendar_follows_a_move_and_a_cancellation(client_of, ana):
    cup = t.made(ana, starts_at="2031-03-28T20:00", **MADRID)
    seen = [events(Client(), cup)]
    change(client_of(ana), cup, starts_at="2031-03-29T20:00", **MADRID)
    seen.append(events(Client(), cup))
    organising.cancel(cup)
    seen.append(events(Client(), cup))
    assert [each[f"{cup.code}@chinchon"] for each in seen] == [
        ("28 19", 0, "CONFIRMED"),
        ("29 19", 1, "CONFIRMED"),
        ("29 19", 2, "CANCELLED"),
    ]


def test_with_real_cards_it_waits_a_day_for_the_list(time_machine, ana):
    cup = t.made(ana, starts_at="2031-03-28T20:00", cards="real")
    for hours, state in ((0, "open"), (23, "open"), (25, "cancelled")):
        time_machine.move_to(cup.starts_at + timedelta(hours=hours))
        sweep.sweep()
        assert t.state_of(cup) == state
