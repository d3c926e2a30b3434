from dataclasses import replace

import pytest

from games.bots.expert.features.rows import Term
from games.bots.explaining.comparing import facts_for
from games.bots.explaining.decision import Decision
from games.bots.explaining.facts import Fact, Topic
from games.bots.explaining.hinting import hint_for
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.state import Event
from tests.positions import cards, house, position

RIVAL = "2e 3e 5e 10o 12c 10b 6b"
STOCK, TAKE = (Move(Kind.DRAW, 0, pile) for pile in Pile)


def decision_with(hand, top="12b", events=(), preset="standard", thrown="", **options):
    """`thrown` are the cards that the rival has discarded."""
    seen = observe(position(hand, RIVAL, rules=house(preset), **options), 0)
    events += tuple(Event(9, Kind.DISCARD, 1, card=card) for card in cards(thrown))
    first = events[0].card if events and events[0].kind is Kind.DRAW else top
    return Decision(replace(seen, top_discard=top, first_discard=first, events=events))


def discard(card):
    return Move(Kind.DISCARD, 0, card=card)


def other(topic, named=""):
    return Fact(topic, cards(named), is_of_other=True)


@pytest.mark.parametrize(
    ("hand", "top", "worse", "topic", "named"),
    [
        ("4c 5c 6c 11o 7e 3b 2b 12e", "12b", discard("5c"), Topic.MELD, "4c 5c 6c"),
        ("4c 5c 1o 11o 7e 3b 2b 12e", "12b", discard("1o"), Topic.JOKER, "1o"),
        ("4c 5c 11o 12e 2b 7e 3o", "6c", STOCK, Topic.MELD, "4c 5c 6c"),
        ("4c 5c 11o 12e 2b 7e 3o", "10c", TAKE, Topic.NO_MELD, "10c"),
        ("3b 4b 5b 4c 6c 11c 12c", "4o", TAKE, Topic.IN_USE, "4b"),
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
    fact = facts_for(decision, STOCK if worse == TAKE else decision.best, worse)[0]
    assert (fact.topic, sorted(fact.cards)) == (topic, sorted(cards(named)))


def test_the_cards_that_would_complete_each_choice_are_named_and_so_are_those_gone():
    decision = decision_with("11o 11e 11b 4c 5c 7b 7c 2o", thrown="7o 7e")
    assert facts_for(decision, discard("7b"), discard("4c"))[:3] == [
        Fact(Topic.CLOSING, cards("1o 3c 6c")),
        other(Topic.CLOSING, "1o 6c"),
        other(Topic.GONE, "7o 7e"),
    ]


@pytest.mark.parametrize(
    ("thrown", "said"),
    [("1e", other(Topic.CLOSING, "1o")), ("1e 1o", other(Topic.CLOSING_GONE, "1o 1e"))],
)
def test_a_hand_is_not_called_hopeless_while_the_joker_is_unseen(thrown, said):
    decision = decision_with("7e 10e 11e 12e 1c 1b 2o 3o", thrown=thrown)
    assert said in facts_for(decision, discard("1c"), discard("3o"))


def test_melds_are_not_called_out_of_reach_unless_all_their_cards_are_gone():
    decision = decision_with("12o 12e 5c 6c 1b 2e 7b 3o", top="4o", thrown="1o 12c 12b")
    facts = facts_for(decision, discard("12o"), discard("5c"))
    assert other(Topic.DRAWS_GONE, "1o 12c 12b") in facts


def test_a_hand_that_must_wait_for_its_second_turn_is_called_ready():
    decision = decision_with("4c 5c 6c 11o 11e 11b 2b 7o", preset="argentina")
    assert Fact(Topic.READY) in facts_for(decision, discard("7o"), discard("2b"))


def test_what_follows_from_taking_names_the_discard_that_it_needs():
    decision = decision_with("4c 5c 6c 11o 11e 12b 7o", top="2e")
    first, second, *_ = facts_for(decision, TAKE, STOCK)
    assert (first.topic, second.topic) == (Topic.THEN_DISCARD, Topic.CLOSING)
    assert first.cards in (("12b",), ("7o",))


def test_what_the_next_player_took_speaks_against_a_discard():
    events = (Event(1, Kind.DRAW, 1, Pile.DISCARD, "12c"), Event(2, Kind.DISCARD, 1, card="6o"))
    decision = decision_with("2o 3o 4o 5b 6b 1c 12e 11o", "6o", events)
    assert other(Topic.WANTED, "12c") in facts_for(decision, discard("11o"), discard("12e"))


def test_a_hint_for_a_plain_discard_gives_its_reason():
    hint = hint_for(decision_with("4c 5c 6c 2o 2b 3b 4o 12e"))
    assert hint == (discard("12e"), [Fact(Topic.LONER)])


def hint_if_the_expert_discards(card, hand, **options):
    decision = decision_with(hand, **options)
    decision.moves.sort(key=lambda move: move.card != card)
    return hint_for(decision)


def test_a_hint_that_breaks_up_a_meld_says_so_and_why():
    hint = hint_if_the_expert_discards("1j", "4c 5c 1j 9o 9e 2j 7b 12b", top="1b", preset="conga")
    assert hint.move.card == "1j"
    assert [fact.topic for fact in hint.facts] == [Topic.BREAKS, Topic.TWO_JOKERS]


def test_no_hint_breaks_up_a_meld_for_a_reason_that_does_not_show():
    assert (
        hint_if_the_expert_discards("5c", "4c 5c 6c 11o 7e 3b 2b 12e", top="5e").move.card != "5c"
    )


def test_a_difference_that_no_card_shows_is_not_explained():
    decision = decision_with("2o 3o 4o 5b 6b 1c 12e 11o", top="5e")
    assert facts_for(decision, discard("12e"), discard("11o")) == []


def test_each_term_holds_the_numbers_that_it_is_named_for():
    def changed(hand, one, other):
        rows = [decision_with(hand).row_of(discard(card)) for card in (one, other)]
        return {term for term in Term if (rows[0] != rows[1])[term.value].any()}

    assert {Term.JOKER, Term.MELDS} <= changed("4c 5c 1o 11o 7e 3b 2b 12e", "1o", "12e")
    assert Term.LONG_RUN in changed("2c 3c 4c 5c 7c 11o 3b 12e", "7c", "12e")
    plain = changed("2o 4c 6e 11o 7b 3b 2b 12e", "6e", "12e")
    assert {Term.POINTS, Term.DANGER} <= plain <= {*Term} - {Term.JOKER, Term.MELDS, Term.LONG_RUN}


def test_a_hand_that_closes_already_loses_nothing_by_drawing_from_the_stock():
    earlier = (Event(2, Kind.DISCARD, 0, card="4b"),)
    decision = decision_with("12c 12b 12e 12o 3c 1j 5c", "11b", earlier, "argentina")
    assert decision.close_after(TAKE)
    assert decision.cost_of(STOCK) == 0


def test_a_hand_with_a_joker_too_many_is_not_shown_as_if_it_could_close():
    decision = decision_with("11c 11b 2j 5o 5e 1j 3c 3b", preset="conga")
    assert Fact(Topic.JOKER_MUST_GO) in facts_for(decision, discard("3b"), discard("2j"))
