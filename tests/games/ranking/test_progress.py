"""Statistics against computers, the level, personal bests and milestones."""

from math import exp, sqrt
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

from games.after_game import reviews
from games.computers import hints
from games.engine.rules import STANDARD
from games.models import Review, Seat, Statistics
from games.ranking import feats, level, rebuilding, tally
from games.wording.referee import judge
from lobby.progress import BESTS, MILESTONES
from tests import cast, deals
from tests.sockets.fixtures import call

WITH_SIX = "4c 5c 6c 11o 11e 11b 2b | 7c 10c 2o 3o 4o 12e 5b"
ALL_LAID_OFF = "4c 5c 6c 7o 7e 7b 3e | 7c 10c 2o 3o 4o 5o 6o"
WITH_SEVEN = "4c 5c 6c 7c 12o 12e 12b | 1o 2c 5e 7b 10o 11c 4b"
JOKER_RUN = "2c 3c 4c 1o 6c 7c 10c | 5c 6o 7o 10o 12e 12b 11e"
CHINCHON = "2c 3c 4c 5c 6c 7c 10c | 5e 6o 7o 10o 12e 12b 11e"


def closed(hands):
    return judge(hands, STANDARD) | {"closer": 0}


def lost(hands):
    result = judge(hands, STANDARD)
    return result | {"closer": 1, "players": result["players"][::-1]}


def played(*results, winner=0, others=("easy",)):
    seats = [Seat(number=0, user_id=1, place=1)]
    seats += [Seat(number=n, level=each, place=2) for n, each in enumerate(others, start=1)]
    table = SimpleNamespace(chosen_rules=STANDARD)
    game = SimpleNamespace(winner=winner, table=table, hints=SimpleNamespace(all=list))
    return feats.Played(game, seats[0], seats, results)


@pytest.mark.parametrize(
    ("game", "reached"),
    [
        (lambda: played(lost(WITH_SIX), winner=1), ""),
        (lambda: played(closed(WITH_SIX)), "close win"),
        (lambda: played(closed(WITH_SEVEN), others=["normal"]), "close win all_seven knight"),
        (lambda: played(lost(ALL_LAID_OFF), winner=1, others=["expert"]), "lay_off"),
        (lambda: played(*[closed(WITH_SIX)] * 3, others=["expert"]), "close win closes king"),
        (lambda: played(closed(WITH_SIX), others=["expert"] * 3), "close win large_table"),
        (lambda: played(closed(JOKER_RUN), winner=1), "close all_seven joker_run"),
        (
            lambda: played(lost(JOKER_RUN), closed(CHINCHON)),
            "close win all_seven turnaround chinchon",
        ),
    ],
)
def test_a_game_reaches_these_milestones_and_no_other(game, reached):
    assert feats.milestones(game(), kings_in_a_row=0) == reached.split()
    assert set(reached.split()) <= set(MILESTONES)


def test_what_a_game_measures():
    game = played(lost(WITH_SIX), closed(WITH_SIX), closed(WITH_SEVEN), lost(ALL_LAID_OFF))
    assert feats.measures(game) == {"margin": 66, "round": 73, "turnaround": 23, "closes": 2}
    assert list(feats.measures(game)) == list(BESTS)


def beat(user, computer, with_a_hint=False):
    table = cast.playing([user], deals.CLOSES_AT_ONCE, computers=[computer], limit=1)
    if with_a_hint:
        hints.note_given(table.pk, 1)
    cast.close_at_once(table, "6o")
    tally.count_waiting()
    return table


def progress_of(user):
    return Statistics.objects.get(user=user).progress


def test_three_kings_must_be_running_and_without_a_hint(ana):
    for _ in range(2):
        beat(ana, "expert")
    beat(ana, "expert", with_a_hint=True)
    beat(ana, "expert"), beat(ana, "expert"), beat(ana, "easy")
    assert ("kings" in progress_of(ana)["milestones"], progress_of(ana)["measured_games"]) == (
        False,
        5,
    )
    third = beat(ana, "expert")
    beat(ana, "expert")
    assert progress_of(ana)["milestones"]["kings"]["table"] == third.code


def test_resigning_counts_as_a_loss_and_an_opponents_resignation_as_no_feat(ana, ivo):
    cast.resign(cast.playing([ana], computers=["easy"]), 0)
    cast.finished(ivo, ana)
    tally.count_waiting()
    assert progress_of(ana)["skill"][0] < level.BEGINNER.mu
    assert progress_of(ivo)["milestones"] == {}


@pytest.mark.parametrize(
    ("length", "rounds"), [({"limit": 0, "rounds": 7}, 7), ({"limit": 100}, 10)]
)
def test_resigning_at_once_costs_as_much_as_losing_the_whole_game(ana, length, rounds):
    cast.resign(cast.playing([ana], computers=["easy"], **length), 0)
    tally.count_waiting()
    whole = level.after(level.BEGINNER, "easy", rounds, has_won=False)
    assert progress_of(ana)["skill"] == pytest.approx(list(whole))


def test_a_guest_sees_it_all_and_a_recount_gives_the_same(client, db):
    client.post("/practice/")
    guest = Seat.objects.exclude(user=None).get().user
    cast.get_up(guest)
    first, second = beat(guest, "normal"), beat(guest, "normal")
    page = client.get("/me/")
    figures = page.context["with_computers"]
    assert (figures["counts"]["closed"], figures["points_a_round"]) == (2, -8)
    assert (figures["counts"]["best_streak"], page.context["with_people"]) == (2, None)
    assert [each["value"] for each in page.context["progress"]["bests"]] == [34, 34, 1]
    assert "Beat the Knight" in client.get(f"/tables/{first.code}/progress/").text
    assert "Level " in client.get(f"/tables/{second.code}/progress/").text
    counted = progress_of(guest)
    Statistics.objects.update(progress={})
    rebuilding.recount_soon(guest)
    tally.count_waiting()
    assert progress_of(guest) == counted


@pytest.mark.parametrize("true_level", level.OF_COMPUTERS.values())
def test_the_level_finds_a_player_of_known_strength(true_level):
    def measured(chance):
        skill = level.BEGINNER
        for _ in range(60):
            opponent, theirs = chance.choice(list(level.OF_COMPUTERS.items()))
            edge = level.EDGE_IN_A_ROUND * sqrt(7) * (true_level - theirs) / 3
            skill = level.after(skill, opponent, 7, has_won=chance.random() < 1 / (1 + exp(-edge)))
        return skill.mu

    assert fmean(measured(Random(seed)) for seed in range(40)) == pytest.approx(true_level, abs=0.6)


@pytest.mark.parametrize(("hinted", "accuracy"), [({"draw", "discard"}, None), ({"draw"}, 100)])
async def test_a_move_after_a_hint_counts_for_no_accuracy(
    sockets, client_of, ana, hinted, accuracy
):
    table = await call(cast.seated, [ana], deals.CLOSES_AT_ONCE, computers=["easy"], limit=1)
    player = await sockets.at(table, ana)
    view = await player.sees(lambda view: view["phase"] == "draw")
    for step, move in {"draw": {"pile": "stock"}, "discard": {"card": "7c"}}.items():
        for _ in range(2 * (step in hinted)):
            await player.send({"type": "hint"})
            await player.next("hint")
        view = await player.move("draw" if step == "draw" else "close", **move)
    assert view["phase"] == "over"
    await call(reviews.ask_for, table.pk, 0)
    await call(reviews.do_next)
    findings = (await call(Review.objects.get)).findings
    assert (findings["accuracy"], findings["hinted"], findings["good"]) == (
        accuracy,
        len(hinted),
        [],
    )
    page = (await call((await call(client_of, ana)).get, f"/tables/{table.code}/review/")).text
    assert (f"{len(hinted)} of 2" in page, "None" in page) == (True, False)
