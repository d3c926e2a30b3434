from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.absences import pausing
from games.absences.standing_in import Remedy, apply_remedy
from games.computers import turns
from games.engine.verifying import verify
from games.models import Game, Seat
from games.wording import refusals
from tests import cast, deals
from tests.sockets.fixtures import call


@pytest.fixture
def table(clock, ana, ivo, eva):
    """Ana is on turn, and has just left."""
    table = cast.playing([ana, ivo, eva], deals.THREE_SEATS, access="invited", seconds=0)
    for user in (ivo, eva):
        clock.attend(table, user)
    return table


def ask(table, user, remedy, seat=0):
    apply_remedy(table.pk, user, remedy, seat, cast.state_of(table).seq)
    return cast.state_of(table)


@pytest.mark.parametrize("remedy", Remedy)
def test_a_reload_is_no_absence(clock, table, ivo, remedy):
    clock.run(9)
    with pytest.raises(refusals.NotAbsent):
        ask(table, ivo, remedy)


def test_a_turn_is_played_once_however_many_ask(clock, table, ivo, eva):
    clock.run(10)
    for user in (ivo, eva):
        apply_remedy(table.pk, user, Remedy.PLAY_FOR, 0, 1)
    state = cast.state_of(table)
    assert (state.turn, state.seq, state.players[0].misses) == (1, 3, 0)
    assert Game.objects.get().with_computers


def test_a_computer_sits_until_the_player_returns(clock, table, ana, ivo):
    clock.run(10)
    ask(table, ivo, Remedy.STAND_IN)
    assert turns.due() == [(table.pk, 0)]
    clock.attend(table, ana)
    assert turns.due() == []


def test_the_others_go_on_without_them_and_the_record_holds(clock, client_of, table, ana, ivo):
    clock.run(10)
    state = ask(table, ivo, Remedy.GO_ON_WITHOUT)
    assert (state.seats_in, state.turn, ana.seats.get().put_out_by) == ([1, 2], 1, "players")
    with pytest.raises(refusals.AgainstTheRules):
        ask(table, ana, Remedy.GO_ON_WITHOUT, 1)
    cast.play_until(table, "over")
    record = client_of(ana).get(f"/tables/{table.code}/record.json").json()
    assert verify(record).players[0].place == 3


def test_a_phone_that_is_put_down_counts_after_a_minute(clock, table, ana, ivo):
    clock.attend(table, ana)
    clock.run(58, step=2)
    with pytest.raises(refusals.NotAbsent):
        ask(table, ivo, Remedy.PLAY_FOR)
    clock.run(2)
    assert ask(table, ivo, Remedy.PLAY_FOR).turn == 1


def test_an_absent_player_does_not_hold_up_a_result(clock, ana, ivo):
    table = cast.playing([ana, ivo], deals.CLOSES_AT_ONCE, access="invited", seconds=0)
    clock.attend(table, ivo)
    cast.close_at_once(table, "6o")
    clock.run(10)
    assert ask(table, ivo, Remedy.PLAY_FOR).round.ready == {0}


@pytest.mark.parametrize("remedy", [Remedy.STAND_IN, Remedy.GO_ON_WITHOUT])
def test_an_absent_player_does_not_keep_a_game_paused(clock, table, ivo, remedy):
    pausing.pause(table.pk, ivo)
    clock.run(20)
    with pytest.raises(refusals.NotAbsent):
        ask(table, ivo, remedy)
    pausing.ask_to_resume(table.pk, ivo)
    clock.run(10)
    ask(table, ivo, remedy)
    assert Game.objects.get().deadline


def test_nobody_acts_for_another_in_a_rated_game(clock, ana, ivo):
    table = cast.playing([ana, ivo], access="invited", rated=True)
    clock.run(20)
    with pytest.raises(refusals.NotCasual):
        ask(table, ivo, Remedy.GO_ON_WITHOUT)


def test_two_different_remedies_at_once_do_one_thing(race, table, ivo, eva):
    Seat.objects.filter(number=0).update(away_since=timezone.now() - timedelta(minutes=1))
    race(
        partial(apply_remedy, table.pk, ivo, Remedy.PLAY_FOR, 0, 1),
        partial(apply_remedy, table.pk, eva, Remedy.GO_ON_WITHOUT, 0, 1),
    )
    state = cast.state_of(table)
    assert (state.seq, state.seats_in) in ((3, [0, 1, 2]), (2, [1, 2]))


async def test_computers_wait_for_a_player_without_a_warning(sockets, settings, ana):
    settings.CHINCHON_AWAY_SECONDS = 0
    options = {"computers": ["easy"], "access": "invited", "seconds": 0}
    table = await call(cast.playing, [ana], deals.PLAIN, **options)
    view = await (await sockets.at(table, ana)).next("view")
    assert (view["turn"], view["absent"]) == (view["you"], [])


async def test_the_view_says_when_and_a_move_takes_the_seat_back(sockets, settings, ana, ivo):
    settings.CHINCHON_AWAY_SECONDS = 0
    _, first, second = await sockets.game(ana, ivo, deal=deals.PLAIN, access="invited", seconds=0)
    assert first.view["absent"] == second.view["absent"] == [{"seat": 0, "ms_left": 0}]
    assert await second.refusal({"type": "stand_in", "seat": "0", "seq": 1}) == "bad_frame"
    await second.send({"type": "stand_in", "seat": 0, "seq": 1})
    await first.sees(lambda view: view["seats"][0]["computer"])
    view = await first.move("draw", pile="stock")
    assert view["seats"][0]["computer"] is None
    assert await call(turns.due) == []
