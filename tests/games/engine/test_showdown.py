from dataclasses import replace

import pytest

from games.engine.refusals import MayNotClose
from games.engine.rules import STANDARD
from games.engine.serialising import result_view
from games.engine.showdown import LayOff
from tests.positions import DECK, cards, points, showdown

SIX = "4c 5c 6c 11o 11e 11b 2b"


@pytest.mark.parametrize(
    ("closer", "opponent", "scores"),
    [
        (SIX, "7c 10c 2o 3o 4o 12e 5b", (-8, 15)),
        ("4c 5c 6c 7c 11o 11e 11b", "10c 3c 2o 3o 4o 12e 5b", (-10, 28)),
        (SIX, "2o 3o 4o 12e 12b 12o 7c", (-8, 7)),
        ("4c 5c 6c 7o 7e 7b 3e", "7c 10c 2o 3o 4o 5o 6o", (-7, 0)),
        ("2c 3c 4c 1o 6c 7c 10c", "5c 6o 7o 10o 12e 12b 11e", (-35, 35)),
        ("4c 5c 6c 7c 12o 12e 12b", "1o 2c 5e 7b 10o 11c 4b", (-10, 63)),
    ],
)
def test_the_examples_of_the_rules(closer, opponent, scores):
    assert points(showdown(closer, opponent)) == scores


def test_a_card_left_worth_four_may_not_close():
    with pytest.raises(MayNotClose):
        showdown("4c 5c 6c 11o 11e 11b 4b", "7c 10c 2o 3o 4o 12e 5b")


def test_a_hand_closes_although_its_cheapest_layout_leaves_two_cards():
    result = showdown("1o 1c 1e 3b 5b 6b 7b", "2c 4c 6c 2e 4e 6e 12o")
    assert (result.hands[0].points, result.hands[0].left) == (-7, ("3b",))


@pytest.mark.parametrize(
    ("closer", "chinchon"),
    [
        ("4c 5c 6c 7c 10c 11c 12c", True),
        ("1o 2o 3o 4o 5o 6o 7o", True),
        ("1o 3o 4o 5o 6o 7o 10o", False),
    ],
)
def test_a_run_of_seven_is_a_chinchon_unless_the_joker_stands_in(closer, chinchon):
    assert showdown(closer, "2e 4e 6e 2b 4b 6b 12e").chinchon is chinchon


def test_a_meld_is_broken_up_when_that_scores_less():
    # The set of aces is given up, so that the joker can carry the 6 onto the run.
    opponent = showdown("2c 3c 4c 12o 12e 12b 2b", "1c 1e 1o 12c 6c 4o 7b").hands[1]
    assert (opponent.melds, opponent.left, opponent.points) == ((), ("1e", "4o", "7b"), 12)


def test_the_joker_may_be_laid_off_and_is_not_pinned():
    result = showdown(SIX, "1o 10c 2o 4o 6e 12e 7b")
    assert [lay_off.card for lay_off in result.hands[1].lay_offs] == ["1o", "10c"]
    result = showdown("4c 1o 6c 11o 11e 11b 2b", "5c 10c 2o 4o 6e 12e 7b")
    assert [lay_off.card for lay_off in result.hands[1].lay_offs] == ["5c", "10c"]


def test_the_closer_never_lays_off():
    assert points(showdown(SIX, "3b 4b 5b 2o 4o 6e 12e"))[0] == -8


def test_the_turn_goes_round_again_to_reach_melds_laid_later():
    result = showdown(SIX, "5e 2o 4o 6o 12b 10b 7b", "2e 3e 4e 6e 1c 3b 12o")
    assert result.hands[1].lay_offs == (LayOff("5e", seat=2, meld=0),)
    # The 6 would fit too, but nobody lays off on a meld of their own.
    assert "6e" in result.hands[2].left


def test_lay_offs_chain_from_player_to_player():
    closer = "4c 5c 6c 3e 4e 5e 2b"
    result = showdown(
        closer, "10c 2o 4o 11e 12b 5b 1e", "7c 3o 5o 12e 4b 12o 7b", "12c 11c 1b 3b 6o 7e 10e"
    )
    assert [[each.card for each in hand.lay_offs] for hand in result.hands.values()] == [
        [],
        ["10c"],
        ["7c"],
        ["11c", "12c"],
    ]


def test_the_result_has_the_shape_of_the_protocol():
    result = result_view(showdown(SIX, "7c 10c 2o 3o 4o 12e 5b"), 3, DECK)
    assert (result["closer"], result["chinchon"], result["players"][2]) == (0, False, None)
    assert result["players"][0]["melds"] == [["4c", "5c", "6c"], ["11o", "11e", "11b"]]
    assert result["players"][0]["bonus"] == -10
    assert result["players"][1] == {
        "points": 15,
        "melds": [["2o", "3o", "4o"]],
        "laid_off": ["7c", "10c"],
        "left": ["5b", "12e"],
        "laid_on": [{"seat": 0, "meld": 0}] * 2,
        "left_points": [5, 10],
        "bonus": 0,
    }


@pytest.mark.parametrize(
    ("change", "closer", "opponent", "scores"),
    [
        ({"bonus_needs_seven": True}, SIX, "7c 10c 2o 3o 4o 12e 5b", (2, 15)),
        ({"lay_off_single_card": True}, SIX, "2o 3o 4o 12e 12b 12o 7c", (-8, 0)),
        ({"joker": False}, SIX, "1o 2c 5e 7b 10o 12c 4b", (-8, 39)),
        ({"close_at_most": 4}, "4c 5c 6c 11o 11e 11b 4b", "7c 10c 2o 3o 4o 12e 5b", (-6, 15)),
        ({"joker_run_points": -25}, "2c 3c 4c 1o 6c 7c 10c", "5c 6o 7o 10o 12e 12b 11e", (-25, 35)),
    ],
)
def test_the_values_come_from_the_rules(change, closer, opponent, scores):
    assert points(showdown(closer, opponent, rules=replace(STANDARD, **change))) == scores


def test_the_order_of_a_hand_does_not_change_its_layout():
    opponent = "2o 3o 4o 5o 2e 2c 12e"
    assert showdown(SIX, opponent) == showdown(SIX, " ".join(cards(opponent)[::-1]))
