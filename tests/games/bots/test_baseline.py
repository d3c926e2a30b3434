from dataclasses import replace
from random import Random

from games.bots.levels import Level, choose
from games.engine.moves import Kind, Pile
from games.engine.observation import observe
from tests.positions import position

RIVAL = "2e 3e 4e 10o 10e 10b 6b"


def move(hand, top=None):
    seen = observe(position(hand, RIVAL), 0)
    return choose(Level.BASELINE, replace(seen, top_discard=top or seen.top_discard), Random(0))


def test_it_takes_a_card_that_makes_a_meld():
    assert move("4c 5c 11o 12e 2b 7b 3o", top="6c").pile is Pile.DISCARD


def test_it_passes_over_a_card_that_is_only_cheap():
    assert move("4c 5c 11o 12e 3b 7b 3o", top="1e").pile is Pile.STOCK


def test_it_passes_over_a_card_whose_meld_is_not_in_the_best_seven():
    assert move("5c 6c 7c 5o 11e 2b 3o", top="5b").pile is Pile.STOCK


def test_it_discards_for_the_fewest_points_even_from_a_pair():
    assert move("12o 12e 4c 5c 6c 2b 7e 3o").card in ("12o", "12e")


def test_of_equal_discards_it_chooses_the_dearest():
    # Without 7o the joker melds 7c 10c, and without 10c it melds the sevens.
    assert move("1o 7o 1c 3c 7c 10c 5e 2b").card == "10c"


def test_it_closes_at_once_and_for_the_fewest_points():
    closing = move("4c 5c 6c 11o 11e 11b 3b 1e")
    assert (closing.kind, closing.card) == (Kind.CLOSE, "3b")
