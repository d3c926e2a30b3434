from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from chinchon_site.tasks import clean_up
from games.absences import pausing
from games.computers import turns
from games.engine.moves import Kind, Move, Pile
from games.models import Game, Table
from games.play import log
from games.play.move_requests import MoveRequest
from games.play.positions import read_position
from games.tables import attendance, seating
from games.wording import refusals
from lobby.moderation import actions
from tests import cast, deals
from tests.sockets.fixtures import call

DRAW = Move(Kind.DRAW, 0, Pile.STOCK)


def is_paused(table):
    return read_position(table.pk).is_paused


def paused(*users, **options):
    table = cast.playing(users, **{"access": "invited"} | options)
    pausing.pause(table.pk, users[0])
    return table


async def test_any_player_pauses_and_it_resumes_when_all_are_there(sockets, ana, ivo):
    table, first, second = await sockets.game(ana, ivo, deal=deals.PLAIN, access="invited")
    hand = first.view["hand"]
    assert first.view["paused"] is False
    for _ in range(2):
        await second.send({"type": "pause"})
    view = await first.sees(lambda view: view["paused"])
    assert (view["ms_left"], view["pause"]["by"]) == (None, 1)
    assert await first.refusal({"type": "draw", "pile": "stock", "seq": view["seq"]}) == "paused"
    await second.close()
    await first.sees(lambda view: not view["seats"][1]["online"])
    await first.send({"type": "resume"})
    assert (await first.sees(lambda view: view["pause"]["called_by"] == 0))["paused"]
    await sockets.at(table, ivo)
    view = await first.sees(lambda view: not view["paused"])
    assert (view["hand"], view["ms_left"] > 50_000) == (hand, True)
    assert await call(seating.active_table, ivo) == table
    await first.move("draw", pile="stock")


@pytest.mark.parametrize("options", [{}, {"access": "invited", "rated": True}])
async def test_a_public_or_rated_game_cannot_be_paused(sockets, ana, ivo, options):
    _, first, _ = await sockets.game(ana, ivo, **options)
    assert await first.refusal({"type": "pause"}) == "not_casual"


def test_a_paused_game_stands_still_frees_its_players_and_waits_on_the_front_page(
    clock, client_of, ana, ivo
):
    table = cast.playing(
        [ana, ivo], access="invited", seconds=15, takeover=True, computers=["easy"]
    )
    cast.resign(table, 0)
    pausing.pause(table.pk, ivo)
    seq = cast.state_of(table).seq
    clock.attend(table, ana)
    clock.run(40)
    clock.run(20, sweeping=False)
    clock.run(2)
    assert (cast.state_of(table).seq, is_paused(table), turns.due()) == (seq, True, [])
    assert cast.seated([ivo], seat_count=2)
    assert [table.code in client_of(each).get("/").text for each in (ana, ivo)] == [False, True]


def test_a_computer_does_not_move_in_a_paused_game(clock, ana):
    table = cast.playing([ana], deals.PLAIN, access="invited", computers=["easy"])
    cast.make(table, Move(Kind.DISCARD, 0, card=cast.make(table, DRAW).round.hands[0][0]))
    pausing.pause(table.pk, ana)
    clock.run(2)
    turns.play(table.pk, 1)
    assert (turns.due(), cast.state_of(table).turn) == ([], 1)


def test_a_move_from_a_copy_older_than_the_pause_is_refused(ana, ivo):
    table = cast.playing([ana, ivo], deals.PLAIN, access="invited")
    known = read_position(table.pk)
    pausing.pause(table.pk, ivo)
    with pytest.raises(refusals.Paused):
        log.play(known, MoveRequest(DRAW, 1))


def test_a_pause_and_a_whole_turn_at_once_leave_the_game_paused(race, ana, ivo):
    for _ in range(5):
        table = cast.playing([ana, ivo], deals.PLAIN, access="invited")
        discard = Move(Kind.DISCARD, 0, card=cast.make(table, DRAW).round.hands[0][0])
        race(partial(cast.make, table, discard), partial(pausing.pause, table.pk, ivo))
        assert is_paused(table)


def test_it_keeps_for_thirty_days(ana, ivo, time_machine):
    table = paused(ana, ivo)
    for days, status in ((29, "playing"), (2, "over")):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        clean_up()
        assert Table.objects.get().status == status
    assert (Table.objects.get().paused_at, cast.state_of(table).winner) == (None, None)


def test_it_waits_for_a_player_at_another_table_and_resumes_once_they_are_free(
    clock, client_of, ana, ivo, eva
):
    table = paused(ana, ivo)
    other = cast.playing([ivo, eva])
    for user in (ana, ivo):
        clock.attend(table, user)
    assert client_of(ivo).post(f"/tables/{table.code}/resume/").status_code == 409
    pausing.ask_to_resume(table.pk, ana)
    clock.run(2)
    assert is_paused(table)
    cast.resign(other, 1)
    clock.run(1)
    assert (is_paused(table), seating.active_table(ivo)) == (False, table)


def test_a_game_against_the_computer_makes_way(clock, django_capture_on_commit_callbacks, ana, ivo):
    table = paused(ana, ivo)
    practice = cast.playing([ivo], access="invited", computers=["easy"])
    for user in (ana, ivo):
        clock.attend(table, user)
    with django_capture_on_commit_callbacks(execute=True):
        pausing.ask_to_resume(table.pk, ana)
    assert (is_paused(table), is_paused(practice), seating.active_table(ivo)) == (
        False,
        True,
        table,
    )


def test_a_page_in_the_background_is_not_there_and_an_old_call_lapses(clock, client_of, ana, ivo):
    table = paused(ana, ivo)
    clock.attend(table, ana)
    attendance.look(table.pk, tab := clock.attend(table, ivo), is_looking=False)
    pausing.ask_to_resume(table.pk, ana)
    assert "want to go on" in client_of(ivo).get("/inbox/").text
    Table.objects.update(called_at=timezone.now() - timedelta(minutes=30))
    clock.run(1)
    attendance.look(table.pk, tab, is_looking=True)
    assert is_paused(table)
    assert "want to go on" not in client_of(ivo).get("/inbox/").text


def test_resuming_and_sitting_down_elsewhere_at_once_give_one_held_seat(race, clock, ana, ivo, eva):
    table, other = paused(ana, ivo), cast.seated([eva], seat_count=3)
    for user in (ana, ivo):
        clock.attend(table, user)
    race(partial(pausing.ask_to_resume, table.pk, ana), partial(seating.take_seat, other, ivo))
    assert ivo.seats.held().count() == 1


def test_a_ban_takes_a_player_out_of_a_paused_game(ana, ivo, eva):
    table = paused(ana, ivo, eva)
    actions.ban(ana, "Rude", timezone.now() + timedelta(days=1))
    assert (cast.state_of(table).seats_in, is_paused(table)) == ([1, 2], True)
    pausing.resign(table.pk, 1)
    assert (Game.objects.get().winner, Table.objects.get().paused_at) == (2, None)


def test_computers_finish_a_paused_game_that_the_last_person_left(ana):
    table = paused(ana, computers=["easy", "easy"])
    pausing.resign(table.pk, 0)
    assert Game.objects.get().deadline


@pytest.mark.parametrize(("access", "may_pause"), [("invited", True), ("anyone", False)])
def test_a_player_who_sits_down_elsewhere_may_pause_instead_of_resigning(
    client_of, ana, ivo, eva, access, may_pause
):
    table, other = cast.playing([ana, ivo], access=access), cast.seated([eva], seat_count=2)
    sit = partial(client_of(ana).post, f"/tables/{other.code}/sit/")
    assert ("pause_other" in sit().text) == may_pause
    sit({"pause_other": ""})
    assert (is_paused(table), seating.active_table(ana) == other) == (may_pause, may_pause)


def test_a_broken_paused_game_ends_when_it_would_resume(clock, ana):
    table = paused(ana, computers=["easy"])
    Game.objects.update(seq=99)
    clock.attend(table, ana)
    pausing.ask_to_resume(table.pk, ana)
    assert Table.objects.get().status == "over"
