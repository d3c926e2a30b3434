from threading import Event

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts import presence
from games.absences import pausing
from games.clocks.stranded import give_full_time_again
from games.clocks.sweep import rests, sweep
from games.computers import turns
from games.engine.moves import Kind, Move, Pile
from games.engine.state import Phase
from games.models import DealSet, Game, LoggedMove, SweepMark, Table
from games.play.positions import read_position
from games.play.results import MOST_FAILURES
from games.tables import deal_sets, seating
from lobby.listing.contents import open_tables
from tests import cast, deals
from tests.services import wait_until


def misses(table):
    return [player.misses for player in cast.state_of(table).players]


def test_a_turn_ends_after_its_time_and_the_grace_and_not_before(clock, ana, ivo):
    table = cast.playing([ana, ivo], deals.PLAIN, seconds=15)
    clock.run(16)
    assert misses(table) == [0, 0]
    clock.run(1)
    assert (misses(table), cast.state_of(table).turn) == ([1, 0], 1)


def test_the_sweep_notes_how_late_it_was(clock, ana, ivo):
    cast.playing([ana, ivo], deals.PLAIN, seconds=15)
    clock.run(18, step=2)
    assert SweepMark.objects.get().lateness == 1


def test_doubled_sweeps_time_a_turn_out_once(race, clock, ana, ivo):
    table = cast.playing([ana, ivo], deals.PLAIN, seconds=15)
    clock.run(16)
    clock.run(1, sweeping=False)
    race(sweep, sweep, sweep)
    assert (misses(table), cast.state_of(table).seq) == ([1, 0], 3)


@pytest.mark.parametrize("outage", [{"web": False}, {"sweeping": False}])
def test_after_an_outage_a_turn_gets_its_full_time_again(clock, ana, ivo, outage):
    table = cast.playing([ana, ivo], deals.PLAIN, seconds=15)
    clock.run(13)
    clock.run(40, **outage)
    clock.run(17)
    assert misses(table) == [0, 0]
    clock.run(1)
    assert misses(table) == [1, 0]


def test_a_game_that_ends_just_as_time_is_given_back_gets_no_deadline(race, ana, ivo):
    table, has_ended = cast.playing([ana, ivo]), Event()

    def is_waited_for():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_stat_clear_snapshot()")
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    @transaction.atomic
    def end():
        cast.resign(table, 1)
        has_ended.set()
        wait_until(is_waited_for, "the sweep")

    race(end, lambda: has_ended.wait(30) and give_full_time_again(timezone.now()))
    assert Game.objects.get().deadline is None


def test_an_outage_that_is_barely_longer_than_the_grace_counts_too(clock, ana, ivo):
    table = cast.playing([ana, ivo], deals.PLAIN, seconds=15)
    clock.run(14)
    clock.run(3, web=False, sweeping=False)
    clock.run(17)
    assert misses(table) == [0, 0]


def test_the_result_gives_way_after_fifteen_seconds(clock, ana, ivo):
    table = cast.playing([ana, ivo], deals.CLOSES_AT_ONCE)
    cast.make(table, Move(Kind.DRAW, 0, Pile.STOCK))
    cast.make(table, Move(Kind.CLOSE, 0, card="6o"))
    clock.run(14)
    assert cast.state_of(table).phase is Phase.RESULT
    clock.run(1)
    assert cast.state_of(table).round.number == 2


def test_a_game_that_everybody_leaves_ends_by_itself_and_frees_them(clock, ana, ivo):
    table = cast.playing([ana, ivo], seconds=15)
    clock.run(5 * 17)
    assert (cast.state_of(table).phase, Game.objects.get().winner) == (Phase.OVER, None)
    assert [seating.active_table(user) for user in (ana, ivo)] == [None, None]


@pytest.mark.parametrize("game", ["family", "practice", "a past day's deals"])
def test_a_game_without_a_clock_is_paused_after_an_idle_day_and_resumes(clock, ana, ivo, game):
    if game == "a past day's deals":
        revealed = DealSet.objects.create(revealed_at=timezone.now(), secret=f"{deals.PLAIN:064x}")
        table = deal_sets.begin_game(revealed, [ana, "expert"], aside=True, limit=50, seconds=0)
    else:
        people, computers = ([ana, ivo], []) if game == "family" else ([ana], ["easy"])
        table = cast.playing(people, seconds=0, access="invited", computers=computers)
    if game != "family":
        turns.play(table.pk, 1)
    before, held = cast.state_of(table), seating.active_table(ana)
    clock.run(24 * 3600 - 200, sweeping=False, step=24 * 3600 - 200)
    clock.run(196, step=2)
    assert not read_position(table.pk).is_paused
    clock.run(6)
    assert (read_position(table.pk).is_paused, seating.active_table(ana)) == (True, None)
    for seat in table.seats.exclude(user=None):
        clock.attend(table, seat.user)
    pausing.ask_to_resume(table.pk, ana)
    assert (read_position(table.pk).is_paused, cast.state_of(table)) == (False, before)
    assert seating.active_table(ana) == held


def test_a_broken_game_stops_no_other_clock_and_frees_its_players(
    clock, ana, ivo, eva, leo, caplog
):
    broken = cast.playing([ana, ivo], seconds=15)
    LoggedMove.objects.create(game_id=broken.pk, seq=2, kind="nonsense", by="player")
    Game.objects.update(seq=2)
    sound = cast.playing([eva, leo], deals.PLAIN, seconds=15)
    clock.run(18)
    assert misses(sound) == [1, 0]
    errors = [record.message for record in caplog.records if record.levelname != "INFO"]
    assert errors == [f"games.clocks.sweep._time_out({broken.pk}) raised BrokenLog"]

    Game.objects.filter(pk=broken.pk).update(failures=MOST_FAILURES - 1)
    clock.run(2)
    assert seating.active_table(ana) is None


def test_a_table_whose_host_is_gone_leaves_the_lobby_within_a_minute(clock, ana):
    table = cast.seated([ana], seat_count=2)
    clock.run(50)
    assert open_tables() == [table]
    clock.run(10)
    assert (open_tables(), Table.objects.get().status) == ([], "cancelled")
    assert seating.active_table(ana) is None


def test_the_seat_of_a_player_who_stays_away_is_freed(clock, ana, ivo, eva):
    table = cast.seated([ana, ivo, eva], seat_count=4)
    for user in (ana, eva):
        clock.attend(table, user)
    clock.run(60)
    assert [(seat.number, seat.user) for seat in table.seats.all()] == [(0, ana), (1, eva)]


def test_a_computer_whose_worker_is_down_makes_its_own_move_and_misses_no_turn(clock, ana):
    table = cast.playing([ana], deals.PLAIN, computers=["expert"], seconds=15)
    cast.make(table, Move(Kind.DRAW, 0, Pile.STOCK))
    cast.make(table, Move(Kind.DISCARD, 0, card="12e"))
    clock.run(18, step=2)
    assert list(table.game.moves.filter(seat=1).values_list("by", flat=True)) == ["computer"] * 2


@pytest.mark.parametrize(("is_visited", "sweeps"), [(True, 30), (False, 3)])
def test_the_sweep_rests_only_while_nobody_is_here(clock, is_visited, sweeps):
    rested = []
    for _ in range(30):
        clock.time_machine.shift(1)
        presence.beat(clock.process, timezone.now(), is_visited=is_visited)
        rested.append(rests())
        if not rested[-1]:
            sweep()
        assert SweepMark.objects.get().swept_at == timezone.now()
    assert rested.count(False) == sweeps
