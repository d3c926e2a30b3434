"""Of two writers that race for one game, one wins and the other reads again."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.engine.moves import By, Kind, Move, Pile
from games.engine.timeouts import timeout_moves
from games.models import Game, LoggedMove
from games.play import log
from games.play.move_requests import MoveRequest
from games.play.positions import read_position
from tests import cast, deals

DRAW = Move(Kind.DRAW, 0, Pile.STOCK)


def logged(table):
    return [entry.move for entry in LoggedMove.objects.filter(game_id=table.pk).order_by("seq")][1:]


def test_one_move_sent_by_many_at_once_is_played_once(race, ana, ivo):
    table = cast.playing([ana, ivo], deals.PLAIN)
    play = partial(log.play, read_position(table.pk), MoveRequest(DRAW, seq=1))
    assert [position.state.seq for position in race(*[play] * 4)] == [2] * 4
    assert logged(table) == [DRAW]


@pytest.mark.parametrize("attempt", range(5))
def test_of_a_move_and_its_timeout_exactly_one_takes_effect(race, ana, ivo, attempt):
    table = cast.playing([ana, ivo], deals.PLAIN)
    cast.make(table, DRAW)
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    known = read_position(table.pk)
    race(
        partial(log.play, known, MoveRequest(Move(Kind.DISCARD, 0, card="1b"), seq=2)),
        partial(log.play, known, lambda now: timeout_moves(now.state), due_by=timezone.now()),
    )
    assert [(move.kind, move.seat) for move in logged(table)] == [(Kind.DRAW, 0), (Kind.DISCARD, 0)]


def test_a_resignation_and_anothers_move_both_take_effect(race, ana, ivo, eva):
    table = cast.playing([ana, ivo, eva])
    known = read_position(table.pk)
    draw = Move(Kind.DRAW, known.state.turn, Pile.STOCK)
    resign = Move(Kind.RESIGN, (known.state.turn + 1) % 3)
    race(
        partial(log.play, known, MoveRequest(draw, 1)),
        partial(log.play, known, MoveRequest(resign)),
    )
    assert set(logged(table)) == {draw, resign}
    assert [seat.active for seat in table.seats.all()] == [seat != resign.seat for seat in range(3)]


def test_a_copy_that_is_behind_refuses_nothing(ana, ivo):
    table = cast.playing([ana, ivo], deals.PLAIN)
    behind = read_position(table.pk)
    cast.make(table, DRAW)
    discard = MoveRequest(Move(Kind.DISCARD, 0, card="3e"), seq=2)
    assert log.play(behind, discard).state.turn == 1


def test_a_timeout_yields_to_a_deadline_that_was_extended_meanwhile(ana, ivo):
    table = cast.playing([ana, ivo])
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    overdue = read_position(table.pk)
    Game.objects.update(deadline=timezone.now() + timedelta(seconds=60))
    log.play(overdue, lambda now: timeout_moves(now.state), due_by=timezone.now())
    assert logged(table) == []


def test_a_draw_leaves_the_turns_deadline_and_a_discard_starts_the_next(ana, ivo, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    table = cast.playing([ana, ivo], deals.PLAIN, seconds=30)
    began = timezone.now()
    time_machine.shift(10)
    cast.make(table, DRAW)
    assert Game.objects.get().deadline == began + timedelta(seconds=32)
    cast.make(table, Move(Kind.DISCARD, 0, card="3e"))
    assert Game.objects.get().deadline == began + timedelta(seconds=42)


def test_a_position_is_rebuilt_from_the_rounds_deal(ana, ivo):
    table = cast.playing([ana, ivo], deals.CLOSES_AT_ONCE)
    for move in (DRAW, Move(Kind.CLOSE, 0, card="6o")):
        cast.make(table, move)
    dealt = log.play(read_position(table.pk), lambda _: [Move(Kind.DEAL, by=By.CLOCK)]).state
    LoggedMove.objects.all().delete()
    assert cast.state_of(table) == dealt
