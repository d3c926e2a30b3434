"""One bad row, or one bad step, stops only itself. It is logged, and the doctor names it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import failures
from accounts.models import Failure
from chinchon_site import tasks
from chinchon_site.monitoring import doctor
from competitions import sweep
from competitions.challenges import making, playing
from games.models import ChatLine, RoundResult
from games.ranking import tally
from tests import cast
from tests.competitions import attempts


def test_a_damaged_result_in_one_challenge_stops_no_other(client, caplog, time_machine, ana, ivo):
    challenge = making.among_friends(ana, "standard")
    tables = [playing.play(attempts.fix_deals(challenge), each) for each in (ivo, ana)]
    for table in tables:
        attempts.play_out(table, until_round=2)
        cast.resign(table, 0)
    damaged = RoundResult.objects.get(game=tables[1].pk)
    RoundResult.objects.filter(pk=damaged.pk).update(result={})
    for _ in range(2):
        sweep.sweep()
    assert client.get("/daily/").status_code == 200
    assert attempts.board(client, challenge.get_absolute_url()) == [(1, "Ivo", "resigned")]
    assert sum("raised KeyError" in each for each in caplog.messages) == 1
    with pytest.raises(doctor.Trouble, match=rf"read_result\({tables[1].pk}\) raised KeyError"):
        doctor.background_work()

    damaged.save()
    time_machine.move_to(timezone.now() + timedelta(seconds=3))
    sweep.sweep()
    assert len(attempts.board(client, challenge.get_absolute_url())) == 2
    assert "has failed" in doctor.background_work()


def test_a_damaged_game_is_left_out_of_the_rankings_alone(ana, ivo, eva, leo):
    damaged = cast.blundered([ana, ivo], rated=True)
    RoundResult.objects.update(result=[])
    cast.finished(eva, leo)
    tally.count_waiting()
    assert [each.ratings.count() for each in (ana, eva)] == [0, 1]
    assert Failure.objects.get().row == damaged.pk


def test_the_clean_up_goes_on_after_a_step_that_fails(monkeypatch, ana, ivo):
    def broken(now):
        raise ZeroDivisionError

    long_ago = timezone.now() - timedelta(days=400)
    ChatLine.objects.create(table=cast.seated([ana, ivo]), user=ana, text="Hi", said_at=long_ago)
    monkeypatch.setattr(tasks, "CLEAN_UP_STEPS", (broken, *tasks.CLEAN_UP_STEPS))
    tasks.clean_up()
    assert (ChatLine.objects.count(), Failure.objects.get().error) == (0, "ZeroDivisionError")


def test_rows_that_keep_failing_do_not_crowd_the_others_out(db):
    done = []
    for _ in range(2):
        failures.for_each(lambda row: done.append(1 // (row > 2) * row), [1, 2, 3], most=2)
    assert done == [3]
