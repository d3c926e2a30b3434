import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots.duel import Duel, interval_95
from games.bots.levels import Level
from games.management.commands.duel import Command

pytestmark = pytest.mark.exhaustive


def run(line):
    out, err = StringIO(), StringIO()
    call_command(Command(), *line.split(), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def winners(duel, games, workers=1):
    return [game.sides[0].wins for game in duel.play(games, workers)]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_equal_players_share_the_wins_exactly_because_the_seats_go_round(seats):
    duel = Duel((Level.EASY, Level.EASY), limit=1, seats=seats)
    assert sum(winners(duel, 5 * seats)) == 5


def test_the_seed_fixes_the_games_however_many_workers_play_them():
    levels = Level.NORMAL, Level.EASY
    alone = winners(Duel(levels, limit=1, seed=1), 20)
    assert alone == winners(Duel(levels, limit=1, seed=1), 20, workers=2)
    assert alone != winners(Duel(levels, limit=1, seed=2), 20)


def test_the_interval_is_wilsons():
    assert interval_95(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval_95(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_json_is_alone_on_standard_output_and_an_odd_number_of_games_is_played_in_full():
    out, err = run("baseline easy --games 5 --limit 1 --workers 1 --json")
    result = json.loads(out)
    assert result.keys() == {"games", "wins"}
    assert result["games"] == sum(result["wins"]) == 5
    assert "5 of 5 games" in err


def test_a_duel_takes_a_preset_options_a_match_and_eight_seats():
    line = "normal baseline --games 2 --seats 8 --rounds 3 --preset conga --close-left one --json"
    assert sum(json.loads(run(f"{line} --workers 1")[0])["wins"]) == 2


def test_normal_beats_the_yardstick():
    assert sum(winners(Duel((Level.NORMAL, Level.BASELINE), limit=1, seed=2), 1000)) > 530


def test_the_report_gives_the_interval_and_the_time_for_a_turn():
    out, _ = run("expert baseline --games 2 --limit 50 --workers 1")
    first, second = out.splitlines()
    assert first.startswith("expert")
    assert second.startswith("baseline")
    assert "95% interval" in first
    assert "a turn took" in first


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("master easy --games 2", "'master' is no level"),
        ("easy easy", "required: --games"),
        ("easy easy --games 0", "1 or more"),
        ("easy easy --games many", "1 or more"),
        ("easy easy --games 2 --limit 71", "invalid choice"),
        ("easy easy --games 2 --seats 9", "invalid choice"),
        ("easy easy --games 2 --rounds 3 --limit 50", "not allowed with"),
        ("easy easy --games 2 --preset conga --figures 8-9-10", "deck of 40"),
        ("easy easy --games 2 --workers -1", "1 or more"),
    ],
)
def test_bad_arguments_are_refused(line, complaint):
    with pytest.raises(CommandError, match=complaint):
        run(line)


def test_a_bots_file_plays_like_the_level_that_it_copies_on_any_number_of_cores(tmp_path):
    (tmp_path / "copy.py").write_text("from chinchon import LEVELS\nchoose = LEVELS['baseline']")
    rest = "normal --games 9 --seats 3 --limit 50 --preset argentina --json --workers"
    assert run(f"{tmp_path}/copy.py:choose {rest} 2")[0] == run(f"Baseline {rest} 1")[0]


def test_a_bot_that_uses_chance_gives_the_same_games_for_the_same_seed(tmp_path):
    (tmp_path / "any.py").write_text("import random\nchoose = lambda v: random.choice(v['legal'])")
    duel = Duel((f"{tmp_path}/any.py:choose",) * 2, limit=1)
    assert winners(duel, 10) == winners(duel, 10, workers=2)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", '(?s)ZeroDivisionError.*"legal": '),
        ("time.sleep(60)", "no answer within 1 seconds"),
        ("os._exit(1)", "ended its process"),
    ],
)
def test_a_bot_that_fails_in_a_worker_stops_the_duel(tmp_path, body, cause):
    (tmp_path / "bad.py").write_text(f"import os, time\nchoose = lambda view: {body}")
    with pytest.raises(CommandError, match=cause):
        run(f"{tmp_path}/bad.py:choose easy --games 99 --workers 2 --seconds 1")
