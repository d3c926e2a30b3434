"""Two players who make the same moves get the same game."""

import subprocess
import sys

import pytest
from django.utils import timezone

from competitions.challenges import making, playing
from games.computers import turns
from games.engine.house_rules import PRESETS
from games.engine.moves import Kind, Move, Pile
from games.models import Game
from tests import cast, deals
from tests.competitions import attempts
from tests.competitions.attempts import fix_deals, own_move, table_at, todays
from tests.servers import ROOT, clean_environment
from tests.sockets.fixtures import call

pytestmark = pytest.mark.exhaustive


def play(table, answer):
    """The player moves one at a time. `answer` gets the expert to move.

    The player resigns at their first turn of the second round.
    """
    while (state := cast.state_of(table)).phase != "over":
        if (state.round.number, state.turn) == (2, 0):
            cast.resign(table, 0)
        elif state.turn == 1 or (state.turn is None and 1 not in state.round.ready):
            answer(table)
            assert cast.state_of(table).seq > state.seq
        else:
            cast.make(table, own_move(state))
    return table


def by_the_worker(table):
    turns.play(table.pk, 1)


def record_for(browser, table):
    record = browser.get(f"/tables/{table.code}/record.json").json()
    assert record["winner"] is not None
    return record | {"players": None}


@pytest.mark.parametrize("preset", PRESETS)
def test_two_players_who_make_the_same_moves_get_the_same_game(client_of, ana, ivo, preset):
    path = client_of(ana).post("/challenges/new/", {"preset": preset}).url
    first, second = (
        record_for(browser, play(table_at(browser.post(path)), by_the_worker))
        for browser in map(client_of, (ana, ivo))
    )
    assert first == second


def test_the_sweep_plays_for_a_lost_worker_as_the_worker_would(clock, client_of, ana, ivo):
    def by_the_sweep(table):
        Game.objects.filter(pk=table.pk).update(deadline=timezone.now())
        clock.run(1)

    challenge = todays()
    first = play(playing.play(challenge, ana), by_the_worker)
    second = play(playing.play(challenge, ivo), by_the_sweep)
    assert record_for(client_of(ana), first) == record_for(client_of(ivo), second)


def test_other_moves_meet_the_same_deals(client_of, ana, ivo):
    challenge = todays()
    one = record_for(client_of(ana), attempts.played(challenge, ana))
    other = record_for(client_of(ivo), attempts.played(challenge, ivo, "expert"))
    assert one["moves"] != other["moves"]
    assert [each["deal"] for each in one["rounds"]] == [each["deal"] for each in other["rounds"]]


EXPERTS_AT_PLAY = """
from random import SystemRandom
from games.bots.levels import Level, choose
from games.engine import dealing, house_rules, moves, observation, play, shuffle, state
for preset in house_rules.PRESETS:
    chance = shuffle.Chance(bytes(32), ("", ""))
    now = dealing.start(state.Setup(house_rules.rules_with(preset, {}), 0, chance, 3))
    while now.phase != "over":
        move = moves.Move(moves.Kind.DEAL)
        if now.turn is not None:
            move = choose(Level.EXPERT, observation.observe(now, now.turn), SystemRandom())
        print(move)
        now = play.apply(now, move)
"""


def test_the_expert_plays_the_same_in_every_process():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", EXPERTS_AT_PLAY],
            cwd=ROOT,
            env=clean_environment(PYTHONHASHSEED=seed),
        )
        for seed in ("1", "2")
    )
    assert first == second != b""


async def test_a_browsers_nonce_changes_no_card(sockets, ana, ivo):
    challenge = await call(fix_deals, await call(making.daily, making.today()), deals.PLAIN)
    hands = []
    for user, nonce in ((ana, "c0ffee"), (ivo, "0b")):
        table = await call(playing.play, challenge, user)
        socket = await sockets.at(table, user, f"?nonce={nonce}")
        await socket.sees(lambda view: view["phase"] == "draw")
        await call(cast.make, table, Move(Kind.DRAW, 0, Pile.STOCK))
        view = await socket.sees(lambda view: view["phase"] == "discard")
        hands.append((view["nonce"], " ".join(view["hand"])))
    assert hands == [("", "7o 6o 1b 12e 4b 11c 5o 3e")] * 2
