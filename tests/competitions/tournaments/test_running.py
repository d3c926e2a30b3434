from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import relations
from accounts.models import OutgoingNotice
from accounts.models.sanctions import FOR_GOOD
from chinchon_site.people import person
from competitions import sweep
from competitions.models import Meeting, Result
from competitions.tournaments import entering, organising, stages
from games.models import Seat, Table
from games.tables import assigning, seating
from lobby import blocking
from lobby.listing.contents import open_tables
from lobby.moderation import actions
from tests import cast
from tests import tournaments as t


@pytest.fixture
def four(ana, ivo, eva, leo):
    return [ana, eva, ivo, leo]


def come(clock, table, *users):
    for user in users:
        clock.attend(table, user)


def test_a_swiss_runs_by_itself_from_its_set_time_to_its_places(clock, ana, four):
    start = (timezone.now() + timedelta(minutes=3)).replace(second=0)
    tournament = t.made(ana, four, starts_at=t.typed(start), stages=2)
    ana.push_subscriptions.create(endpoint="https://localhost/1")
    t.skip(clock, 60)
    assert (t.state_of(tournament), OutgoingNotice.objects.count()) == ("open", 1)
    t.skip(clock, 120)
    assert OutgoingNotice.objects.count() == 2
    t.play_stage(tournament)
    t.run(clock, 19)
    assert t.tables_of(tournament) == []
    t.run(clock, 1)
    t.play_stage(tournament)
    shown = t.standings(tournament)
    assert (shown["state"], [len(stage) for stage in shown["stages"]]) == ("over", [2, 2])
    assert [each["score"] for each in shown["players"]] == [2, 1, 1, 0]
    assert shown["players"][0] == {"name": "Ana", "place": 1, "score": 2}


def test_with_too_few_players_at_its_time_it_is_cancelled(clock, client, ana, ivo):
    tournament = t.made(ana, [ana, ivo], starts_at=t.typed(timezone.now() + timedelta(minutes=2)))
    t.skip(clock, 120)
    assert "too few players" in client.get(tournament.get_absolute_url()).text


def test_a_game_begins_when_all_have_come_and_has_no_host(clock, client_of, ana, four):
    table, _ = t.tables_of(t.started(ana, four))
    assert (open_tables(), seating.active_table(ana)) == ([], table)
    for deed in ("start", "computer", "remove"):
        page = client_of(ana).post(f"/tables/{table.code}/{deed}/", HTTP_ACCEPT="application/json")
        assert page.json()["code"] == "not_the_host"
    come(clock, table, *t.people_at(table))
    assert Table.objects.get(pk=table.pk).status == "playing"


def test_who_does_not_come_loses_the_table_and_is_withdrawn_after_two(clock, ana, leo, four):
    tournament = t.started(ana, four, stages=3, minutes_to_come=2)
    for expected in ("in", "withdrawn"):
        for table in t.tables_of(tournament):
            if leo in t.people_at(table):
                (rival,) = set(t.people_at(table)) - {leo}
                come(clock, table, rival)
            else:
                t.decide(table)
        before = t.scores(tournament)[rival.name]
        t.skip(clock, 116)
        assert len(t.tables_of(tournament)) == 1
        t.skip(clock, 2)
        assert (t.scores(tournament)[rival.name], t.scores(tournament)["Leo"]) == (before + 1, 0)
        assert (tournament.entries.get(user=leo).state, Seat.objects.held().count()) == (
            expected,
            0,
        )
        t.skip(clock, 20)
    assert [len(each["players"]) for each in t.standings(tournament)["stages"][2]] == [2, 1]


def test_a_larger_table_plays_without_the_absent(clock, ana, eva, four):
    tournament = t.started(ana, four, seats=4, stages=1, minutes_to_come=1)
    (table,) = t.tables_of(tournament)
    come(clock, table, *set(four) - {eva})
    t.skip(clock, 60)
    assert cast.names_at(table) == ["Ana", "Ivo", "Leo"]
    cast.resign(table, 0), cast.resign(table, 1)
    sweep.sweep()
    expected = {"Leo": 1, "Ivo": 2 / 3, "Ana": 1 / 3, "Eva": 0}
    assert t.scores(tournament) == pytest.approx(expected)


def test_an_outage_gives_everybody_their_whole_time_to_come(clock, ana, four):
    tournament = t.started(ana, four, minutes_to_come=1)
    clock.run(600, step=600, web=False, sweeping=False)
    sweep.sweep()
    t.run(clock, 58)
    assert len(t.tables_of(tournament)) == 2


@pytest.mark.parametrize("system", ["swiss", "knockout", "duplicate"])
def test_it_ends_even_if_nobody_ever_comes(clock, ana, four, system):
    tournament = t.started(ana, four, system=system, stages=5, minutes_to_come=1)
    for _ in range(2):
        t.skip(clock, 60), t.skip(clock, 20)
    assert (t.state_of(tournament), Seat.objects.in_play().count()) == ("over", 0)
    assert max(t.scores(tournament).values()) <= 0


@pytest.mark.parametrize("has_begun", [False, True])
@pytest.mark.parametrize("way", ["withdraws", "is banned", "is deleted", "is removed"])
def test_a_player_who_goes_loses_their_table_and_is_not_paired_again(
    clock, client_of, ana, four, way, has_begun
):
    tournament = t.started(ana, four)
    table, other = t.tables_of(tournament)
    stays, goes = t.people_at(table)
    come(clock, table, stays, *[goes] * has_begun)
    entry = tournament.entries.get(user=goes)
    {
        "withdraws": lambda: entering.withdraw(tournament, goes),
        "is banned": lambda: actions.ban(goes, "Cheating", FOR_GOOD),
        "is deleted": lambda: person.erase(goes),
        "is removed": lambda: client_of(ana).post(
            f"/tournaments/{tournament.code}/players/{entry.pk}/remove/"
        ),
    }[way]()
    t.decide(other)
    t.run(clock, 1)
    assert t.scores(tournament)[stays.name] == 1
    t.skip(clock, 20)
    assert (entry.results.count(), len(t.tables_of(tournament))) == (1, 1)


def test_a_block_frees_no_seat_and_stalls_nothing(clock, ana, four):
    table, _ = t.tables_of(t.started(ana, four))
    blocking.block(*t.people_at(table))
    come(clock, table, *t.people_at(table))
    assert Table.objects.get(pk=table.pk).status == "playing"


def test_players_who_have_blocked_each_other_are_kept_apart(ana, ivo, eva, four):
    relations.block(ana, ivo)
    assert ivo not in t.people_at(t.tables_of(t.started(eva, four))[0])


def test_a_stopped_game_is_a_draw_and_in_a_knockout_the_higher_seed_goes_on(ana, four):
    for system, expected in {"swiss": [0.5, 0.5], "knockout": [1, 0]}.items():
        tournament = t.started(ana, four, system=system)
        table = cast.begin(t.tables_of(tournament)[0])
        assigning.stop(table.pk)
        sweep.sweep()
        assert [t.scores(tournament)[name] for name in cast.names_at(table)] == expected
        organising.cancel(tournament)
        assert Seat.objects.in_play().count() == 0


def test_a_player_who_sits_elsewhere_is_called_and_keeps_that_game(
    clock, client_of, ana, ivo, four, make_user, django_capture_on_commit_callbacks
):
    with_people = cast.playing([ana, make_user("Mia")], seconds=120)
    practice = cast.playing([ivo], computers=["easy"], access="invited")
    with django_capture_on_commit_callbacks(execute=True):
        table, _ = t.tables_of(t.started(ana, four))
    practice.refresh_from_db()
    assert (seating.active_table(ana), seating.active_table(ivo)) == (with_people, table)
    assert practice.paused_at
    assert table.get_absolute_url() in client_of(ana).get("/inbox/").text


def test_a_player_who_only_waits_elsewhere_is_taken_to_the_tournament(
    ana, four, make_user, django_capture_on_commit_callbacks
):
    room = cast.seated([make_user("Mia"), ana], seat_count=3)
    with django_capture_on_commit_callbacks(execute=True):
        tables = t.tables_of(t.started(ana, four))
    assert (seating.active_table(ana) in tables, cast.names_at(room)) == (True, ["Mia"])


def test_a_knockout_gives_byes_to_the_best_rated_and_places_by_stage(ana):
    players = t.field(6)
    for player in players[4:]:
        player.ratings.create(kind="short", mu=2000, sigma=50, played_at=timezone.now())
    tournament = t.started(ana, players, system="knockout")
    first = t.standings(tournament)["stages"][0]
    assert sorted(each["players"] for each in first if not each["table"]) == [["P004"], ["P005"]]
    shown = t.standings(t.play_to_the_end(tournament))
    assert [each["place"] for each in shown["players"]] == [1, 2, 3, 3, 5, 5]
    assert shown["players"][0]["name"] == "P000"


def test_nobody_gets_a_second_bye_even_when_all_have_had_one(ana):
    shown = t.standings(t.play_to_the_end(t.started(ana, t.field(3), stages=4)))
    byes = [each["players"][0] for stage in shown["stages"] for each in stage if not each["table"]]
    assert (sorted(byes), len(shown["stages"][3][0]["players"])) == (["P000", "P001", "P002"], 3)


def test_duplicate_deals_alike_and_hides_the_cards_until_the_stage_is_over(
    clock, client_of, ana, four, make_user
):
    tournament = t.started(ana, four, system="duplicate", rounds=3)
    tables, onlooker = t.tables_of(tournament), client_of(make_user("Mia"))
    for table in tables:
        for user in t.people_at(table):
            clock.attend(table, user, f"{user.pk:x}")
    first, second = (cast.state_of(table).round for table in tables)
    assert (first.hands, first.stock) == (second.hands, second.stock)
    cast.play_until(tables[0], "over")
    sweep.sweep()
    record = f"/tables/{tables[0].code}/record.json"
    still_playing = client_of(t.people_at(tables[1])[0])
    assert [each.get(record).status_code for each in (onlooker, still_playing)] == [403, 403]
    assert onlooker.get(tables[1].get_absolute_url()).status_code == 403
    assert client_of(t.people_at(tables[0])[0]).get(record).json()["secret"] is None
    cast.play_until(tables[1], "over")
    clock.run(1)
    sweep.sweep()
    assert onlooker.get(record).json()["secret"] == tables[0].secret
    # Both tables played alike, so nobody did better than the others with their cards.
    assert set(t.scores(tournament).values()) == {0}


@pytest.mark.parametrize(("size", "seats"), [(3, 2), (3, 3), (3, 4), (4, 4)])
def test_a_duplicate_too_small_for_two_tables_still_has_two_to_compare(ana, size, seats):
    tournament = t.started(ana, t.field(size), system="duplicate", seats=seats, stages=3)
    while tournament.is_running:
        tables = t.tables_of(tournament)
        assert [table.seat_count for table in tables] == [2, 2]
        assert [len(t.people_at(table)) for table in tables] == [2, size - 2]
        t.play_stage(tournament)
        if tournament.is_running:
            organising.give_the_word(tournament)
    assert tournament.stage == 3


def test_the_third_of_three_in_a_duplicate_plays_the_computer_for_a_margin(clock, client, ana):
    tournament = t.started(ana, t.field(3), system="duplicate", rounds=3)
    assert client.get(tournament.get_absolute_url()).text.count("with the computer") == 1
    for table in t.tables_of(tournament):
        come(clock, table, *t.people_at(table))
        cast.play_until(table, "over")
    sweep.sweep()
    results = Result.objects.filter(meeting__tournament=tournament)
    assert [each.margin is not None for each in results] == [True] * 3
    assert results.filter(seat=0).count() == 2


def test_in_duplicate_computers_keep_the_deals_of_a_short_table(clock, ana):
    tournament = t.started(ana, t.field(5), system="duplicate", seats=3, minutes_to_come=1)
    full, short = t.tables_of(tournament)
    come(clock, short, *t.people_at(short))
    come(clock, full, *t.people_at(full)[:2])
    t.skip(clock, 60)
    assert [len(t.people_at(table)) for table in (full, short)] == [2, 2]
    assert cast.state_of(full).setup == cast.state_of(short).setup


def test_a_field_of_any_size_is_called_at_once_in_as_many_queries(ana):
    counts = []
    for size in (8, 64):
        tournament = t.made(ana, t.field(size, prefix=f"Of{size}_"))
        with CaptureQueriesContext(connection) as queries:
            organising.give_the_word(tournament)
        assert Seat.objects.held().filter(table__meeting__tournament=tournament).count() == size
        counts.append(sum(not each["sql"].startswith("INSERT") for each in queries))
    assert counts[0] == counts[1]


def test_a_pause_holds_the_next_stage_but_not_for_ever(clock, ana, four):
    tournament = t.started(ana, four, breaks="on", stages=3)
    t.play_stage(tournament)
    t.skip(clock, 60)
    assert t.tables_of(tournament) == []
    clock.run(24 * 3600, step=24 * 3600)
    sweep.sweep()
    assert len(t.tables_of(tournament)) == 2


def test_a_process_that_dies_while_it_pairs_has_changed_nothing(clock, monkeypatch, ana, four):
    tournament = t.started(ana, four)
    t.play_stage(tournament)
    with monkeypatch.context() as dying:
        dying.setattr(stages, "end_if_played", lambda _: 1 / 0)
        t.skip(clock, 20)
    assert (Meeting.objects.count(), Table.objects.count()) == (2, 2)
    t.run(clock, 2)
    assert (Meeting.objects.count(), sum(t.scores(tournament).values())) == (4, 2)


def test_sweeps_and_the_organiser_who_race_pair_a_stage_once(race, clock, ana, four):
    tournament = t.started(ana, four)
    for table in t.tables_of(tournament):
        t.decide(table)
    race(sweep.sweep, sweep.sweep, sweep.sweep)
    clock.run(20)
    race(sweep.sweep, sweep.sweep, lambda: organising.give_the_word(tournament, 1))
    assert (Table.objects.count(), sum(t.scores(tournament).values())) == (4, 2)
