"""What gives way while a web process is full."""

from uuid import uuid4

import pytest

from accounts import presence
from accounts.models import WebProcess
from chinchon_site.monitoring import doctor
from games.after_game import reviews
from games.clocks.sweep import BEGUN_A_SWEEP
from games.models import Table
from games.tables import capacity
from tests import cast, tournaments
from tests.clock import attend
from tests.competitions import attempts


def load(share):
    WebProcess.objects.update(load=share)


def everybody_comes(process, table):
    for user in tournaments.people_at(table):
        attend(process, table, user)
    return Table.objects.get(pk=table.pk)


def test_a_game_waits_for_room_keeps_its_seats_and_begins_by_itself(clock, ana, ivo):
    load(1.2)
    table = cast.seated([ana, ivo])
    assert not cast.view_of(table)["waits_for_room"]
    everybody_comes(clock.process, table)
    clock.run(120)
    assert (cast.view_of(table)["waits_for_room"], cast.names_at(table)) == (True, ["Ana", "Ivo"])
    with pytest.raises(doctor.Trouble, match="wait for room: 1"):
        doctor.load()

    load(0.8)
    clock.run(1)
    assert (Table.objects.get().is_running, cast.view_of(table)["waits_for_room"]) == (True, False)
    assert "80% full" in doctor.load()


def test_those_who_waited_begin_a_few_at_a_time_and_in_their_order(clock, make_user):
    load(1)
    players = tournaments.field(BEGUN_A_SWEEP + 2)
    tables = [cast.seated([each], computers=["easy"]) for each in players]
    for table in tables:
        everybody_comes(clock.process, table)
    load(0)
    clock.run(1)
    assert set(capacity.waiting()) == set(tables[-2:])


def test_a_full_process_holds_up_no_other_and_no_tournament(clock, ana, ivo, eva, leo):
    load(1)
    presence.register(other := uuid4())
    assert everybody_comes(other, cast.seated([ana, ivo])).is_running
    table, _ = tournaments.tables_of(tournaments.started(eva, [eva, leo, *tournaments.field(2)]))
    assert everybody_comes(clock.process, table).is_running


def test_a_challenge_is_refused_without_using_the_attempt_up(clock, client_of, ana):
    play = attempts.todays().get_absolute_url()
    load(1)
    assert "still have your attempt" in client_of(ana).post(play, follow=True).text
    load(0)
    assert attempts.table_at(client_of(ana).post(play)).is_contest


def test_a_review_waits(clock, ana, ivo):
    reviews.ask_for(cast.finished(ana, ivo).pk, 0)
    for share, waiting in ((1, 1), (0, 0)):
        load(share)
        reviews.do_next()
        assert reviews.waiting().count() == waiting
