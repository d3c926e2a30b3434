from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts import presence
from accounts.models import WebProcess
from games.clocks.sweep import sweep
from games.models import Game, Table
from tests import cast, deals
from tests.clock import attend

TURN, RETRY = 17, 15


def misses(table):
    return [player.misses for player in cast.state_of(table).players]


def on_another_process(*seats):
    presence.register(process := uuid4())
    WebProcess.objects.filter(pk=process).update(alive_since=timezone.now() - timedelta(hours=1))
    for table, user in seats:
        attend(process, table, user)
    return process


@pytest.fixture
def table(clock, ana, ivo):
    return cast.playing([ana, ivo], deals.PLAIN, seconds=15)


@pytest.mark.parametrize(("is_stopping", "noticed_after"), [(True, 1), (False, 6)])
def test_who_does_not_come_back_from_a_lost_process_is_timed_out_in_the_end(
    clock, table, ana, is_stopping, noticed_after
):
    clock.run(14)
    process = on_another_process((table, ana))
    if is_stopping:
        presence.note_stopping(process)
    clock.run(noticed_after + RETRY - 1)
    assert table.seats.get(user=ana).away_since is None
    clock.run(1)
    assert table.seats.get(user=ana).away_since
    clock.run(TURN - 1)
    assert misses(table) == [0, 0]
    clock.run(1)
    assert misses(table) == [1, 0]


def test_nobody_is_timed_out_while_no_process_can_let_them_in(clock, table, ana):
    clock.attend(table, ana)
    presence.note_stopping(clock.process)
    clock.run(100)
    assert misses(table) == [0, 0]


def test_the_clock_waits_for_as_long_as_the_queue_does(clock, table, ana):
    presence.note_stopping(on_another_process((table, ana)))
    first_in_the_queue = timezone.now()
    for _ in range(100):
        clock.time_machine.shift(1)
        first_in_the_queue += timedelta(seconds=0.1)
        presence.beat(clock.process, first_in_the_queue)
        sweep()
        assert Game.objects.get().deadline > timezone.now()
    assert (misses(table), table.seats.get(user=ana).away_since) == ([0, 0], None)


def test_the_clock_waits_for_as_long_as_players_keep_coming_back(clock, table, ana, make_user):
    others = [make_user(f"Player{number}") for number in range(4)]
    seats = [(cast.playing([user], computers=["easy"], seconds=0), user) for user in others]
    presence.note_stopping(on_another_process((table, ana), *seats))
    for seat in seats:
        clock.run(RETRY - 1)
        clock.attend(*seat)
    assert (misses(table), table.seats.get(user=ana).away_since) == ([0, 0], None)


def test_once_all_are_back_the_clock_runs_and_nobody_has_read_the_table_again(clock, table, ana):
    presence.note_stopping(on_another_process((table, ana)))
    clock.run(10)
    clock.attend(table, ana)
    revision = Table.objects.get().revision
    clock.run(TURN)
    assert (misses(table), Table.objects.get().revision) == ([0, 0], revision)
    clock.run(1)
    assert misses(table) == [1, 0]


def test_a_process_that_stood_still_for_a_while_keeps_its_sockets(clock, table, ana):
    clock.run(14)
    process = on_another_process((table, ana))
    clock.run(12)
    assert presence.beat(process, timezone.now())
    clock.run(1)
    assert (misses(table), table.attendances.count()) == ([0, 0], 1)


def test_a_busy_process_is_not_dead_but_its_clocks_wait(clock, table, ana):
    process, served_until = on_another_process((table, ana)), timezone.now()
    for _ in range(60):
        presence.beat(process, served_until)
        clock.run(1)
    assert (misses(table), table.attendances.count()) == ([0, 0], 1)
