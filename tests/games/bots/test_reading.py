from random import Random

import pytest

from games.bots.memory import recall
from games.bots.model import load_model
from games.bots.reading import Reading
from games.bots.turn import Turn
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.state import Phase
from tests.positions import DECK, new_game, pass_turn, position


def turn_of(state):
    return Turn(observe(state, state.turn))


def any_move(state, chance):
    if state.phase is Phase.DRAW:
        return Move(Kind.DRAW, state.turn, pile=chance.choice([Pile.STOCK, *Pile]))
    return Move(Kind.DISCARD, state.turn, card=chance.choice(state.round.hands[state.turn]))


def after_rival_takes(card):
    state = position(f"{card} 2b 4o 12e 11b 3e 10o 1c", "6o 6b 2c 12o 11c 3b 10e")
    state = apply(state, Move(Kind.DISCARD, 0, card=card))
    state = apply(state, Move(Kind.DRAW, 1, pile=Pile.DISCARD))
    return apply(state, Move(Kind.DISCARD, 1, card="12o"))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_memory_agrees_with_the_true_state_through_new_stocks(seats):
    state, chance = new_game(seats), Random(0)
    while state.turn is not None:
        memory = recall(turn_of(state))
        assert [DECK.unpack(card)[0] for card in memory.pile] == list(state.round.discards)
        assert memory.stock_size == len(state.round.stock)
        for trail, hand in zip(memory.trails, state.round.hands, strict=True):
            assert set(DECK.unpack(trail.shown)) <= set(hand)
        if state.round.restocks:
            assert set(state.round.stock) <= set(DECK.unpack(memory.restocked))
        state = apply(state, any_move(state, chance))
    assert state.round.restocks


def test_a_card_taken_makes_its_partners_likely_to_be_held_and_dangerous():
    reading = Reading(turn_of(after_rival_takes("6c")), load_model())
    (rival,) = reading.rivals
    partner, stranger = DECK.pack(["6o"]), DECK.pack(["5e"])
    assert rival.holds.of(DECK.pack(["6c"])) == 1
    assert rival.holds.of(partner) > rival.holds.of(stranger)
    assert reading.draws.of(partner) < reading.draws.of(stranger)
    assert rival.danger(partner) > rival.danger(stranger)


def test_the_chances_add_up():
    reading = Reading(turn_of(after_rival_takes("6c")), load_model())
    assert reading.draws.of(reading.shapes.cards) == pytest.approx(1)
    assert reading.rivals[0].holds.of(reading.shapes.cards) == pytest.approx(7, abs=0.3)


def test_an_empty_stock_is_drawn_from_the_discards():
    state = new_game(seats=4)
    while state.round.stock:
        state = pass_turn(state)
    assert Reading(turn_of(state), load_model()).draws.cards == DECK.pack(state.round.discards[:-1])
