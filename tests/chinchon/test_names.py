from random import Random

import pytest

import chinchon
from games.bots.levels import Level, choose
from games.engine.legal import move_from
from games.engine.observation import observe
from games.engine.verifying import verify
from tests.positions import random_rules


@pytest.mark.parametrize(("preset", "seats"), [("standard", 2), ("argentina", 3), ("conga", 5)])
def test_the_expert_plays_from_a_view_as_it_does_on_the_site(preset, seats):
    game = chinchon.Game(chinchon.rules(preset), seats=seats, limit=50, seed=2)
    while game.turn is not None:
        move = chinchon.LEVELS["expert"](view := game.view())
        if view["phase"] != "result":
            on_the_site = choose(Level.EXPERT, observe(game._state, game.turn), Random(0))
            assert move_from(move, game.turn) == on_the_site
        game.play(move)
    assert game.view(0)["winner"] == game.winner is not None
    verify(game.record())


def test_a_view_tells_the_rules_of_its_game():
    chance = Random(0)
    for rules, seats in ((random_rules(chance), chance.randint(2, 8)) for _ in range(40)):
        assert chinchon.rules_of(chinchon.Game(rules, seats=seats).view()) == rules.for_seats(seats)


def test_an_illegal_move_changes_nothing():
    game = chinchon.Game(seed=1)
    before = game.view()
    with pytest.raises(chinchon.IllegalMove, match="legal moves"):
        game.play({"type": "discard", "card": before["hand"][0]})
    assert game.view() == before == chinchon.Game(seed=1).view()


def test_the_cards_and_a_layout_follow_the_rules():
    fifty = chinchon.cards(chinchon.rules("argentina", close_at_most=4))
    assert (len(fifty), fifty["12e"], fifty["1o"], chinchon.cards()["1o"]) == (50, 12, 1, 25)
    assert chinchon.layout(["4c", "6c", "5c", "12e"]) == {
        "melds": [["4c", "5c", "6c"]],
        "left": ["12e"],
        "points": 10,
    }


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda: chinchon.rules("spain"), "standard, traditional"),
        (lambda: chinchon.rules(jokers="two"), "not 'jokers'"),
        (lambda: chinchon.rules(deck=52), "40, 48"),
        (lambda: chinchon.layout(["8c"]), "0 of '8c'"),
        (lambda: chinchon.Game(seats=9), "seats must be"),
    ],
)
def test_a_mistake_is_named(mistake, named):
    with pytest.raises(ValueError, match=named):
        mistake()
