"""Results of tables on the site, and the organiser's word on them."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models.sanctions import FOR_GOOD
from competitions import sweep
from competitions.clubs import founding, standings
from competitions.lines import Typed
from competitions.models import Result
from competitions.tournaments import organising, typed_results
from games.live.roster import read_roster
from games.models import Game, Table
from games.models.outcomes import Outcome
from lobby.moderation import actions
from tests import cast
from tests import tournaments as t


@pytest.fixture
def four(ana, ivo, eva, leo):
    return [ana, eva, ivo, leo]


def begun(tournament):
    tables = t.tables_of(tournament)
    for table in tables:
        table.seats.update(nonce="", away_since=None)
    return [cast.begin(table) for table in tables]


def test_a_duplicate_with_a_resignation_says_who_was_not_compared_and_saves_unchanged(
    client_of, ana, four
):
    cup, client = t.started(ana, four, system="duplicate", rounds=3, stages=2), client_of(ana)
    played, left = begun(cup)
    assert "lowest score that a stage" in client.get(played.get_absolute_url()).text
    cast.play_until(played, "over")
    cast.resign(left, 0)
    sweep.sweep()
    before = t.all_stored(cup)
    assert sorted(t.scores(cup).values()) == [-50, 0, 0, 0]
    assert client.get(cup.get_absolute_url()).text.count("could not be compared") == 3
    for meeting in cup.meetings.all():
        assert t.save_untouched(client, meeting).status_code == 302
    assert t.all_stored(cup) == before

    mended = {"total": [10, 40], "outcome": ["played"] * 2, "reason": "They finished on paper"}
    client.post(left.meeting.get_absolute_url(), mended)
    margin = played.meeting.results.get(seat=0).margin
    assert left.meeting.results.get(seat=0).score == (30 - margin) / 2
    assert client.get(cup.get_absolute_url()).text.count("Held the same cards") == 2


def test_a_game_won_before_any_round_ended_has_no_total(ana, four):
    cup = t.started(ana, four)
    t.play_stage(cup)
    assert set(Result.objects.values_list("outcome", "points")) == {
        ("played", None),
        ("resigned", None),
    }
    assert {entry.points for entry in cup.entries.all()} == {None}


def test_a_removed_player_is_shown_so_and_has_no_place(client, client_of, ana, four):
    cup = t.started(ana, four, stages=2)
    t.play_stage(cup)
    organising.give_the_word(cup)
    first, second = begun(cup)
    entry = cup.entries.get(user=ana)
    client_of(ana).post(f"{cup.get_absolute_url()}players/{entry.pk}/remove/")
    banned = t.people_at(second)[0]
    actions.ban(banned, "Cheating", FOR_GOOD)
    sweep.sweep()
    assert {seat["put_out_by"] for seat in read_roster(first).seat_views} == {None, "organiser"}
    assert {seat["put_out_by"] for seat in read_roster(second).seat_views} == {None, "moderators"}
    assert Result.objects.filter(outcome="removed").count() == 2
    assert t.standings(cup)["players"][-1] == {"name": "Ana", "place": None, "score": 1}
    page = client.get(cup.get_absolute_url()).text
    assert "Ana" not in page.partition('class="podium"')[2].partition("</ol>")[0]
    assert "removed by the organiser" in client.get(ana.get_absolute_url()).text


@pytest.mark.parametrize("system", ["swiss", "knockout", "round_robin"])
def test_a_tournament_that_nobody_played_has_no_winner(clock, ana, ivo, eva, system):
    cup = t.started(ana, [ana, ivo, eva], system=system, minutes_to_come=1)
    for _ in range(3):
        t.skip(clock, 60), t.skip(clock, 20)
    shown = t.standings(cup)
    assert shown["state"] == "over"
    assert {(each["place"], each["score"]) for each in shown["players"]} == {(None, 0)}


def test_a_reversed_win_is_told_at_the_table_and_in_the_inbox(client_of, ana, four):
    cup = t.started(ana, four, system="knockout")
    table = t.tables_of(cup)[1]
    t.play_stage(cup)
    winner, loser = sorted(t.people_at(table), key=str)
    places = [2 if user == winner else 1 for user in t.people_at(table)]
    page = table.meeting.get_absolute_url()
    assert "Give a reason" in client_of(ana).post(page, {"place": places}).text
    client_of(ana).post(page, {"place": places, "reason": "<b>Lights out</b>"})
    assert cast.view_of(table)["overruled"]
    for path in ("/inbox/", f"/tables/{table.code}/tournament/?part", cup.get_absolute_url()):
        assert "&lt;b&gt;Lights out" in client_of(winner).get(path).text
    organising.give_the_word(cup)
    assert loser in t.people_at(*t.tables_of(cup))
    back = client_of(ana).post(page, {"place": places[::-1], "reason": "No"})
    assert "would change who goes on" in back.text


def test_the_organiser_ends_a_game_on_the_site_with_a_result(client_of, ana, four):
    cup = t.started(ana, four, seconds=0)
    table, _ = begun(cup)
    client_of(ana).post(table.meeting.get_absolute_url(), {"place": [2, 1]})
    sweep.sweep()
    assert Table.objects.get(pk=table.pk).status == "over"
    assert [t.scores(cup)[name] for name in cast.names_at(table)] == [0, 1]


def test_without_a_clock_a_day_of_silence_loses_the_game(clock, ana, four):
    table, _ = begun(t.started(ana, four, seconds=0))
    silent = cast.state_of(table).turn
    Game.objects.filter(pk=table.pk).update(deadline=timezone.now() - timedelta(seconds=1))
    t.run(clock, 1)
    assert table.meeting.results.get(seat=silent).outcome == "timed_out"


@pytest.mark.parametrize(
    ("typed", "at", "sentence"),
    [
        ({"place": [1, 1, 2]}, 2, "this place must be 3"),
        ({"place": [2, 3, 4]}, 0, "this place must be 1"),
        ({"place": [1, 2, 2]}, 1, "Not all who share this place"),
        ({"place": [1, 2, ""]}, 2, "Give this player a place"),
        ({"place": [1, 2, 3], "outcome": ["resigned", "played", "played"]}, 0, "placed behind"),
        ({"place": [1, 2, 3], "total": [3, "x12", 40]}, 1, "A total is a whole number"),
        ({"place": [1, "first", 3]}, 1, "A place is a number"),
    ],
)
def test_a_contradiction_is_named_at_its_line_and_nothing_typed_is_lost(
    client_of, ana, typed, at, sentence
):
    cup = t.with_real_cards(ana, "ABCDEF", system="knockout", seats=3, advance=2)
    page = client_of(ana).post(cup.meetings.first().get_absolute_url(), typed)
    assert page.status_code == 400
    assert sentence in page.text.split('class="result-line"')[at + 1]
    assert all(
        f'value="{each}"' in page.text for each in [*typed["place"], *typed.get("total", ())]
    )
    assert not cup.meetings.filter(is_done=True).exists()


def test_a_result_is_typed_as_people_type_it(client_of, ana):
    cup = t.with_real_cards(ana, "ABCD", seats=4)
    typed = {"total": [" −10", "+4 ", "4", ""], "outcome": ["Played", "", "played", "Timed out"]}
    client_of(ana).post(cup.meetings.get().get_absolute_url(), typed)
    lines = list(Result.objects.values_list("place", "points", "outcome"))
    assert lines == [(1, -10, "played"), (2, 4, "played"), (2, 4, "played"), (4, None, "timed_out")]


def test_a_second_secretary_is_shown_the_result_that_came_first(client_of, ana):
    meeting = t.with_real_cards(ana, "ABCD").meetings.first()
    client, page = client_of(ana), meeting.get_absolute_url()
    seen = client.get(page).context["seen"]
    client.post(page, {"place": [1, 2], "seen": seen})
    late = client.post(page, {"place": [2, 1], "seen": seen, "reason": "Mine"})
    assert (late.status_code, "Saved now" in late.text) == (409, True)
    client.post(page, {"place": [2, 1], "seen": late.context["seen"], "reason": "Mine"})
    assert [each.place for each in meeting.results.all()] == [2, 1]


def test_of_two_results_at_once_one_is_saved(race, ana):
    meeting = t.with_real_cards(ana, "ABCD").meetings.first()
    ways = [[Typed(Outcome.PLAYED, place, None) for place in each] for each in ((1, 2), (2, 1))]
    answers = race(*(partial(typed_results.save, meeting, lines, ana) for lines in ways))
    assert sorted(answers, key=str) == [True, "reason_needed"]


def test_a_clubs_standings_count_its_tournaments(ana, four):
    club = founding.found(ana, "Primos")
    for user in four[1:]:
        club.memberships.create(user=user)
    t.play_to_the_end(t.started(ana, four[:3], club=club.code, system="round_robin"))
    shown = standings.with_users(standings.standings(club))
    rows = [(user.name, row.wins, row.games) for user, row in shown]
    assert rows == [("Ana", 2, 2), ("Eva", 1, 2), ("Ivo", 0, 2), ("Leo", 0, 0)]
