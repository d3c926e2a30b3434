"""The presets, and what each option changes."""

import random

import pytest

from games.engine import refusals
from games.engine.cards import deck_for
from games.engine.house_rules import (
    OPTIONS,
    PRESETS,
    FiguresNeedForty,
    changes_to,
    differences,
    may_be_rated,
    nearest_preset,
    rules_with,
    values_of,
)
from games.engine.moves import Kind, Move, Pile
from games.engine.play import apply
from games.engine.rules import STANDARD
from games.engine.timeouts import timeout_moves
from tests.positions import (
    CLOSES_WITH_12E,
    close,
    house,
    pass_turn,
    points,
    position,
    random_rules,
    showdown,
    view,
)

TABLE = """
    option            standard  traditional  argentina  conga     other
    deck              40        40           48         48
    joker             yes       yes          two        two       no
    decks             1         1            1          1         2
    figures           10        10           10-11-12   10-11-12  8-9-10
    close_at_most     3         3            5          5         4
    close_left        one       one          one        any
    close_first_turn  yes       yes          no         no
    close_two_jokers  yes       yes          yes        no
    bonus             any       seven        seven      seven
    joker_run         35        25           50         25
    lay_off_single    no        yes          yes        yes
    come_back         no        no           yes        always
"""
HEADING, *ROWS = map(str.split, TABLE.strip().splitlines())
SIX = "4c 5c 6c 11o 11e 11b 2b"
THREE_LEFT = "4c 5c 6c 7c 1o 1e 2b"
COSTS_30 = "1e 3e 5e 2o 4o 5b 10b"


def test_the_options_and_presets_are_those_of_the_table():
    assert {name: set(values) for name, values in OPTIONS.items()} == {
        name: set(values) for name, *values in ROWS
    }
    assert {preset: values_of(house(preset)) for preset in PRESETS} == {
        HEADING[column]: {row[0]: row[column] for row in ROWS} for column in range(1, 5)
    }
    assert house("standard") == STANDARD


@pytest.mark.parametrize("preset", PRESETS)
def test_a_single_option_of_any_preset_may_be_changed(preset):
    usual = values_of(house(preset))
    for name, values in OPTIONS.items():
        for value in values:
            wanted = usual | {name: value}
            if (wanted["deck"], wanted["figures"]) != ("48", "8-9-10"):
                assert values_of(rules_with(preset, {name: value})) == wanted


def test_the_differences_name_the_rules_exactly():
    for rules in map(random_rules, map(random.Random, range(200))):
        assert rules_with("standard", differences(rules)) == rules
        assert rules_with(nearest_preset(rules), changes_to(nearest_preset(rules), rules)) == rules


def test_only_an_unchanged_preset_with_one_deck_may_be_rated():
    assert all(may_be_rated(house(preset), seats=4) for preset in PRESETS)
    assert not may_be_rated(house("conga", close_at_most=4), seats=2)
    assert not may_be_rated(STANDARD, seats=5)


@pytest.mark.parametrize(
    ("preset", "closer", "opponent", "scores"),
    [
        ("traditional", SIX, "2o 3o 4o 12e 12b 12o 7c", (2, 0)),
        ("traditional", "2c 3c 4c 1o 6c 7c 10c", "5c 6o 7o 10o 12e 12b 11e", (-25, 35)),
        ("argentina", "4c 5c 6c 11o 11e 11b 5b", "7c 8c 2o 3o 4o 12e 11c", (5, 12)),
        ("conga", "4c 5c 6c 11o 11e 11b 5b", "7c 8c 2o 3o 4o 12e 11c", (5, 12)),
        ("argentina", "2c 3c 4c 1j 6c 7c 8c", "1o 2j 5e 7b 10o 11c 4b", (-50, 63)),
        ("conga", "2c 3c 4c 1j 6c 7c 8c", "1o 2j 5e 7b 10o 11c 4b", (-25, 63)),
        ("argentina", "2c 3c 1j 5c 2j 7c 8c", COSTS_30, (-25, 30)),
        ("conga", THREE_LEFT, "8c 2o 3o 4o 12e 5b 3c", (4, 17)),
    ],
)
def test_the_examples_of_the_presets(preset, closer, opponent, scores):
    assert points(showdown(closer, opponent, rules=house(preset))) == scores


@pytest.mark.parametrize(
    ("preset", "closer"), [("conga", "2c 3c 1j 5c 2j 7c 8c"), ("argentina", THREE_LEFT)]
)
def test_the_examples_that_may_not_close(preset, closer):
    with pytest.raises(refusals.MayNotClose):
        showdown(closer, "9e 2o 3o 4o 12e 5b 9b", rules=house(preset))


def test_with_48_cards_the_8_and_the_9_lie_between_the_7_and_the_jack():
    result = showdown("7c 8c 9c 10c 1e 2e 3e", "6b 7b 10b 8o 9e 2o 4o", rules=house(deck=48))
    assert points(result) == (-10, 46)


@pytest.mark.parametrize(
    ("deck", "figures", "costs"),
    [
        (40, "10", [7, 10, 10, 10]),
        (48, "10", [7, 10, 10, 10]),
        (40, "8-9-10", [7, 8, 9, 10]),
        (40, "10-11-12", [7, 10, 11, 12]),
        (48, "10-11-12", [7, 10, 11, 12]),
    ],
)
def test_what_jack_knight_and_king_cost(deck, figures, costs):
    deck = deck_for(house(deck=deck, figures=figures))
    assert [deck.points(deck.pack([card])) for card in ("7b", "10b", "11b", "12b")] == costs


def test_figures_of_8_9_and_10_need_40_cards():
    with pytest.raises(FiguresNeedForty):
        house(deck=48, figures="8-9-10")
    with pytest.raises(FiguresNeedForty):
        house("argentina", figures="8-9-10")


@pytest.mark.parametrize("most", [3, 4, 5])
def test_the_card_left_at_a_close_is_worth_no_more_than_the_option_says(most):
    rules = house(close_at_most=most)
    assert showdown(SIX.replace("2b", f"{most}b"), rules=rules).hands[0].points == most - 10
    with pytest.raises(refusals.MayNotClose):
        showdown(SIX.replace("2b", f"{most + 1}b"), rules=rules)


def test_a_bonus_for_seven_goes_only_to_a_closer_with_no_card_left():
    closers = (SIX, SIX.replace("2b", "7c"))
    assert [points(showdown(each, rules=house(bonus="seven"))) for each in closers] == [
        (2,),
        (-10,),
    ]


def test_any_number_of_cards_may_be_left_if_together_they_cost_little_enough():
    rules = house("conga", bonus="any")
    assert points(showdown("4c 5c 6c 1o 1e 1b 1c", rules=rules)) == (-10,)
    assert points(showdown("4c 5c 6c 7c 1o 2e 2b", rules=rules)) == (-5,)
    with pytest.raises(refusals.MayNotClose):
        showdown("4c 5c 6c 7c 1o 2e 3b", rules=rules)


def test_the_others_may_lay_off_whenever_the_closer_has_a_card_left():
    opponent, rules = "9c 2o 3o 4o 12e 5b 3c", house("conga")
    assert points(showdown("4c 5c 6c 7c 8c 1e 2b", opponent, rules=rules)) == (3, 17)
    assert points(showdown("4c 5c 6c 7c 1o 1e 1b", opponent, rules=rules)) == (-10, 29)


def test_nobody_closes_in_their_own_first_turn_of_a_round():
    rules = house(close_first_turn="no")
    state = pass_turn(position(COSTS_30, SIX, stock="7e 12e 7o 12o", rules=rules))
    first = apply(state, Move(Kind.DRAW, 1, pile=Pile.STOCK))
    assert (view(first, 1)["close_with"], view(first, 1)["no_close"]) == ([], "first_turn")
    assert view(first, 0)["no_close"] is view(first, None)["no_close"] is None
    with pytest.raises(refusals.TooEarlyToClose):
        close(first)

    second = apply(pass_turn(pass_turn(state)), Move(Kind.DRAW, 1, pile=Pile.STOCK))
    assert (view(second, 1)["close_with"], view(second, 1)["no_close"]) == (["12o"], None)
    next_round = apply(close(second, "12o"), Move(Kind.DEAL))
    next_round = apply(next_round, Move(Kind.DRAW, 1, pile=Pile.STOCK))
    with pytest.raises(refusals.TooEarlyToClose):
        close(next_round.with_round(hands=first.round.hands))


def test_the_standard_rules_allow_a_close_in_the_first_turn():
    assert close(position(CLOSES_WITH_12E, COSTS_30)).round.result.closer == 0


def test_the_clock_does_not_close_in_the_first_turn_either():
    state = position("1c 2c 3c 4c 5c 6c 7c 12e", COSTS_30, rules=house(close_first_turn="no"))
    assert [(move.kind, move.card) for move in timeout_moves(state)] == [(Kind.DISCARD, "12e")]
