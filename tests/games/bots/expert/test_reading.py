from collections import Counter
from random import Random

import pytest

from games.bots.expert.choosing import Thought
from games.bots.turn import Turn
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.state import Phase
from tests.positions import PRESETS_AND_DECKS, house, new_game, pass_turn, position


def thought_of(state):
    return Thought(Turn(observe(state, state.turn)))


def named(thought, *copies):
    places = thought.places.items()
    return Counter(card for faces in copies for card, place in places if faces >> place & 1)


def any_move(state, chance):
    if state.phase is Phase.DRAW:
        return Move(Kind.DRAW, state.turn, pile=chance.choice([Pile.STOCK, *Pile]))
    return Move(Kind.DISCARD, state.turn, card=chance.choice(state.round.hands[state.turn]))


def after_rival_takes(card):
    state = position(f"{card} 2b 4o 12e 11b 3e 10o 1c", "6o 6b 2c 12o 11c 3b 10e")
    state = apply(state, Move(Kind.DISCARD, 0, card=card))
    state = apply(state, Move(Kind.DRAW, 1, pile=Pile.DISCARD))
    return apply(state, Move(Kind.DISCARD, 1, card="12o"))


@pytest.mark.parametrize(("preset", "decks"), PRESETS_AND_DECKS)
def test_memory_agrees_with_the_true_state_through_new_stocks(preset, decks):
    state, chance = new_game(4 * int(decks), rules=house(preset)), Random(0)
    while state.turn is not None and state.round.restocks < 2:
        thought, this = thought_of(state), state.round
        memory, hidden = thought.memory, Counter(this.stock)
        for trail, seat in zip(memory.rivals, thought.sight.rivals, strict=True):
            shown = named(thought, trail.shown, trail.shown_twice)
            assert shown <= Counter(this.hands[seat])
            hidden += Counter(this.hands[seat]) - shown
        assert named(thought, *memory.unseen) == hidden
        assert memory.stock_size == len(this.stock)
        state = apply(state, any_move(state, chance))
    assert state.round.restocks


def test_a_card_taken_makes_its_partners_unlikely_to_be_drawn_and_dangerous():
    thought = thought_of(after_rival_takes("6c"))
    reading, partner, stranger = thought.reading, thought.places["6o"], thought.places["5e"]
    assert reading.draws[thought.places["6c"]] == 0
    assert reading.draws[partner] < reading.draws[stranger]
    assert reading.wanted[partner] > reading.wanted[stranger]
    assert sum(reading.draws) == pytest.approx(1)


def test_an_empty_stock_is_drawn_from_the_discards():
    state = new_game(seats=4)
    while state.round.stock:
        state = pass_turn(state)
    thought = thought_of(state)
    drawn = {card for card, place in thought.places.items() if thought.reading.draws[place]}
    assert drawn == set(state.round.discards[:-1])
