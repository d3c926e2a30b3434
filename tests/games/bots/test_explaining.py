from dataclasses import replace
from random import Random

import pytest

from games.bots import expert
from games.bots.explaining.decision import Decision
from games.bots.explaining.facts import Topic, fact_for_a_hint, facts_for
from games.bots.explaining.terms import Term
from games.bots.levels import Level, choose
from games.engine.house_rules import PRESETS, rules_with
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.state import Event
from tests.positions import cards, new_game, position

pytestmark = pytest.mark.exhaustive

RIVAL = "2e 3e 5e 10o 12c 10b 6b"
STOCK, TAKE = (Move(Kind.DRAW, 0, pile) for pile in Pile)


def decision_with(hand, top="12b", events=()):
    seen = observe(position(hand, RIVAL), 0)
    first = events[0].card if events and events[0].kind is Kind.DRAW else top
    return Decision(replace(seen, top_discard=top, first_discard=first, events=events))


def discard(card):
    return Move(Kind.DISCARD, 0, card=card)


def fact_on(topic, decision, better, worse):
    return next(fact for fact in facts_for(decision, better, worse) if fact.topic is topic)


@pytest.mark.parametrize(
    ("hand", "top", "worse", "topic", "named"),
    [
        ("4c 5c 6c 11o 7e 3b 2b 12e", "12b", discard("5c"), Topic.MELD, "4c 5c 6c"),
        ("4c 5c 1o 11o 7e 3b 2b 12e", "12b", discard("1o"), Topic.JOKER, "1o"),
        ("4c 5c 11o 12e 2b 7e 3o", "6c", STOCK, Topic.MELD, "4c 5c 6c"),
        ("4c 5c 11o 12e 2b 7e 3o", "10c", TAKE, Topic.NO_USE, "10c"),
        ("4c 5c 6c 11o 11e 2b 7e", "11b", STOCK, Topic.CLOSES, "4c 5c 6c 11o 11e 11b 2b"),
        (
            "2c 3c 4c 5c 6c 7c 10c 12e",
            "12b",
            discard("12e"),
            Topic.CHINCHON,
            "2c 3c 4c 5c 6c 7c 10c",
        ),
    ],
)
def test_the_first_fact_names_the_plain_cause(hand, top, worse, topic, named):
    decision = decision_with(hand, top)
    fact = facts_for(decision, decision.best, worse)[0]
    assert (fact.topic, sorted(fact.cards)) == (topic, sorted(cards(named)))


def test_the_cards_that_would_complete_each_choice_are_named_and_so_are_those_gone():
    thrown = (Event(1, Kind.DISCARD, 0, card="7o"), Event(2, Kind.DISCARD, 1, card="7e"))
    decision = decision_with("11o 11e 11b 4c 5c 7b 7c 2o", top="7e", events=thrown)
    fact = fact_on(Topic.CLOSING, decision, discard("7b"), discard("4c"))
    assert (fact.cards, fact.other_cards) == (cards("3c 6c"), cards("6c"))
    assert fact.gone == cards("7o 7e")


def test_what_the_next_player_took_speaks_against_a_discard():
    events = (Event(1, Kind.DRAW, 1, Pile.DISCARD, "12c"), Event(2, Kind.DISCARD, 1, card="6o"))
    decision = decision_with("2o 3o 4o 5b 6b 1c 12e 11o", "6o", events)
    fact = fact_on(Topic.WANTED, decision, discard("11o"), discard("12e"))
    assert (fact.cards, fact.other_cards) == (("12c",), ("12e",))


def test_a_difference_that_no_card_shows_is_not_explained():
    decision = decision_with("2o 3o 4o 5b 6b 1c 12e 11o", top="5e")
    assert facts_for(decision, discard("12e"), discard("11o")) == []


def test_each_term_holds_the_numbers_that_it_is_named_for():
    def changed(hand, one, other):
        decision = decision_with(hand)
        rows = decision.position.after_discards(decision.turn.deck.pack([one, other])).values()
        return {
            term for term in Term if len({tuple(row[at] for at in term.value) for row in rows}) > 1
        }

    assert {Term.JOKER, Term.MELDS} <= changed("4c 5c 1o 11o 7e 3b 2b 12e", "1o", "12e")
    assert Term.LONG_RUN in changed("2c 3c 4c 5c 7c 11o 3b 12e", "7c", "12e")
    plain = changed("2o 4c 6e 11o 7b 3b 2b 12e", "6e", "12e")
    assert {Term.POINTS, Term.DANGER} <= plain <= {*Term} - {Term.JOKER, Term.MELDS, Term.LONG_RUN}


@pytest.mark.parametrize("seats", [2, 3, 6])
@pytest.mark.parametrize(("seed", "preset"), list(enumerate(PRESETS)))
def test_every_hint_is_the_experts_move_and_every_fact_is_true_of_the_cards(seats, seed, preset):
    state, chance = new_game(seats, seed=seed, rules=rules_with(preset, {})), Random(seed)
    while state.turn is not None:
        seen = observe(state, state.turn)
        decision = Decision(seen)
        assert decision.best == expert.choose(decision.turn, decision.position.model)
        assert fact_for_a_hint(decision).cards
        public = {seen.first_discard, *(event.card for event in seen.events)}
        for other in decision.moves[1:]:
            for fact in facts_for(decision, decision.best, other):
                assert set(fact.gone) <= public
                if fact.topic in (Topic.WANTED, Topic.UNWANTED, Topic.NO_USE):
                    assert set(fact.cards) <= public
                elif fact.topic in (Topic.MELD, Topic.JOKER, Topic.POINTS, Topic.CLOSES):
                    assert set(fact.cards) <= {*seen.hand, seen.top_discard}
                elif fact.topic is Topic.DRAWS:
                    assert len(fact.cards) > len(fact.other_cards)
        state = apply(state, choose(Level.NORMAL, seen, chance))
