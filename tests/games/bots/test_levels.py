from dataclasses import replace
from random import Random

import pytest

from games.bots.advice import advise, rate_moves
from games.bots.levels import Level, choose
from games.bots.turn import NotOnTurn
from games.engine.cards import JOKER
from games.engine.house_rules import PRESETS, rules_with
from games.engine.layouts import best_layout
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import STANDARD, Rules
from tests.positions import DECK, new_game, pass_turn, position

HOUSE_RULES = {
    "standard": STANDARD,
    "traditional": Rules(bonus_needs_seven=True, joker_run_points=-25, lay_off_single_card=True),
    "48 cards": Rules(ranks=tuple(range(1, 13)), rank_points=(*range(1, 10), 10, 10, 10)),
    "no joker": Rules(joker=False, close_at_most=5, rank_points=tuple(range(1, 11))),
}


def play_round(state, level, seed=0):
    """Each state of the round with the move made in it. The engine refuses an illegal one."""
    chance, played = Random(seed), []
    while state.turn is not None:
        move = choose(level, observe(state, state.turn), chance)
        played.append((state, move))
        state = apply(state, move)
    return played


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize(("seats", "limit"), [(2, 100), (3, 1), (4, 50)])
def test_every_level_plays_a_round_to_a_close(level, rules, seats, limit):
    played = play_round(new_game(seats, limit, seed=seats, rules=HOUSE_RULES[rules]), level)
    assert played[-1][1].kind is Kind.CLOSE


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("seats", "decks"), [(2, "1"), (2, "2"), (5, "2"), (8, "2")])
def test_every_level_closes_under_every_preset(level, preset, seats, decks):
    state = new_game(seats, seed=seats, rules=rules_with(preset, {"decks": decks}))
    assert play_round(state, level)[-1][1].kind is Kind.CLOSE


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL, Level.EXPERT])
def test_nobody_passes_over_a_printed_joker(level):
    hands = "2c 5e 7b 10o 11c 4b 12e", "2e 3e 4e 10c 11e 10b 6b"
    seen = observe(position(*hands, rules=rules_with("argentina", {})), 0)
    assert choose(level, replace(seen, top_discard="2j"), Random(0)).pile is Pile.DISCARD


@pytest.mark.parametrize("level", Level)
def test_play_goes_on_when_a_player_leaves_with_the_only_discard(level):
    state = new_game(seats=3)
    state = apply(state, Move(Kind.DRAW, state.turn, pile=Pile.DISCARD))
    state = apply(state, Move(Kind.RESIGN, state.turn))
    assert state.round.discards == ()
    assert play_round(state, level)[0][1].pile is Pile.STOCK
    assert [move.pile for move in rate_moves(observe(state, state.turn))] == [Pile.STOCK]
    assert advise(observe(state, state.turn)).move.pile is Pile.STOCK


@pytest.mark.parametrize("level", Level)
def test_play_goes_on_from_an_empty_stock(level):
    state = new_game(seats=4)
    while state.round.stock:
        state = pass_turn(state)
    assert play_round(state, level)[-1][1].kind is Kind.CLOSE


@pytest.mark.parametrize("level", Level)
def test_the_same_observation_and_seed_give_the_same_moves(level):
    assert play_round(new_game(), level, seed=3) == play_round(new_game(), level, seed=3)


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_a_chinchon(level):
    state = position("2c 3c 4c 5c 6c 7c 10c 1o", "2e 3e 4e 10o 11c 10b 6b")
    assert apply(state, choose(level, observe(state, 0), Random(0))).round.result.chinchon


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL, Level.EXPERT])
def test_nobody_passes_over_the_joker(level):
    seen = observe(position("2c 5e 7b 10o 11c 4b 12e", "2e 3e 4e 10c 11e 10b 6b"), 0)
    assert choose(level, replace(seen, top_discard=JOKER), Random(0)).pile is Pile.DISCARD


def test_easy_makes_no_absurd_discard():
    for seed in range(30):
        for state, move in play_round(new_game(seed=seed), Level.EASY, seed):
            if move.kind is Kind.DISCARD:
                left = best_layout(DECK.pack(state.round.hands[move.seat]), DECK).left
                assert move.card in DECK.unpack(left)
                assert move.card not in (JOKER, state.round.events[-1].card)


@pytest.mark.parametrize("seat", [None, 1])
def test_only_the_seat_on_turn_has_a_move(seat):
    state = position("2c 5e 7b 10o 11c 4b 12e", "2e 3e 4e 10c 11e 10b 6b")
    with pytest.raises(NotOnTurn):
        choose(Level.EASY, observe(state, seat), Random(0))
