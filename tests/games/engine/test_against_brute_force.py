"""The engine against the plain scorer, under each preset and under random house rules."""

import random
from collections import Counter

import pytest

from games.engine.cards import deck_for
from games.engine.closing import closing_cards
from games.engine.layouts import best_layout
from games.engine.melds import arranged, melds_in
from games.engine.showdown import score_close
from tests.brute_force import BruteForce, dense_cards, without
from tests.positions import PRESETS_AND_DECKS, house, random_rules

pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.parametrize(
        ("preset", "decks"), [*PRESETS_AND_DECKS, *(("random", seed) for seed in "1234")]
    ),
]


def trials(preset, decks, count):
    """Yields a seeded source of chance, with the rules of each trial."""
    chance = random.Random(preset + decks)
    for _ in range(count):
        yield chance, random_rules(chance) if preset == "random" else house(preset, decks=decks)


def random_meld(chance, plain, size):
    rank, suit = chance.randrange(len(plain.rules.ranks)), plain.suits[chance.choice("oceb")]
    of_a_rank = [each[rank] for each in plain.suits.values()] * plain.rules.decks
    meld = chance.choice([suit[rank:], chance.sample(of_a_rank, len(of_a_rank))])[:size]
    jokers = sorted(plain.jokers)
    return [chance.choice(jokers) if jokers and chance.random() < 0.15 else card for card in meld]


def closing_hand(chance, plain):
    """Melds filled up with low cards, in any of the shapes that some rules let close."""
    low = [card for card in plain.deck if plain.points([card]) <= plain.rules.close_at_most]
    while True:
        sizes = chance.choice([(3, 3)] * 6 + [(6,), (3, 4), (7,), (5,), (5,), (4,), (4,)])
        hand = [card for size in sizes for card in random_meld(chance, plain, size)]
        hand += chance.sample(low, 7 - sum(sizes))
        is_a_hand = len(hand) == 7 and Counter(hand) <= Counter(plain.deck)
        if is_a_hand and plain.closing_score(hand) is not None:
            return tuple(hand)


def test_the_melds_and_the_best_layout_agree(preset, decks):
    for chance, rules in trials(preset, decks, 120):
        deck, plain = deck_for(rules), BruteForce(rules)
        hand = dense_cards(chance, plain)[: chance.choice([7, 8])]
        expected = [sorted(melds[0]) for melds, _ in plain.layouts(hand) if len(melds) == 1]
        found = [sorted(arranged(meld, deck)) for meld in melds_in(deck.pack(hand), deck)]
        assert sorted(found) == sorted(expected), hand

        layout, left = best_layout(deck.pack(hand), deck), plain.best_left(hand)
        assert (deck.unpack(layout.left), layout.points) == (left, plain.points(left)), hand
        assert sum(layout.melds) + layout.left == deck.pack(hand)


def test_the_closing_cards_and_their_scores_agree(preset, decks):
    for chance, rules in trials(preset, decks, 40):
        deck, plain = deck_for(rules), BruteForce(rules)
        kept = closing_hand(chance, plain) if chance.random() < 0.5 else ()
        hand = (kept + without(dense_cards(chance, plain), kept))[:8]
        scores = {card: plain.closing_score(without(hand, [card])) for card in hand}
        found = {
            deck.unpack(card)[0]: "chinchon" if close.chinchon else close.points
            for card, close in closing_cards(deck.pack(hand), deck).items()
        }
        assert found == {card: score for card, score in scores.items() if score is not None}, hand
        worth = [-100 if score == "chinchon" else score for score in found.values()]
        assert worth == sorted(worth)


def test_each_turn_of_a_showdown_agrees(preset, decks):
    for number, (chance, rules) in enumerate(trials(preset, decks, 42)):
        plain = BruteForce(rules)
        opponents = 1 + number % (7 if rules.decks == 2 else 3)
        closer = closing_hand(chance, plain)
        rest = without(dense_cards(chance, plain), closer)
        hands = [closer, *(rest[seat::opponents][:7] for seat in range(opponents))]
        result = score_close(dict(enumerate(hands)), deck_for(rules))

        score = "chinchon" if result.chinchon else result.hands[0].points
        assert (score, result.hands[0].lay_offs) == (plain.closing_score(closer), ()), hands
        for seat, left in follow_the_showdown(plain, hands, result.hands).items():
            assert sorted(result.hands[seat].left) == sorted(left), hands
            assert seat == 0 or result.hands[seat].points == plain.points(left)


def follow_the_showdown(plain, hands, scored):
    """Lays the result's cards turn by turn, checks that each turn is best, and gives what is left.

    The rules do not say which of two melds a card joins, so that is taken from the result.
    """
    table = {}
    lefts = {seat: without(hands[seat], sum(hand.melds, ())) for seat, hand in scored.items()}
    to_lay_off = {seat: list(hand.lay_offs) for seat, hand in scored.items()}

    def lay_off(seat, spares):
        others = [meld for (owner, _), meld in table.items() if owner != seat]
        best = plain.left_after_laying_off(spares, others)
        while len(lefts[seat]) > len(best):
            each = to_lay_off[seat].pop(0)
            assert each.seat != seat, hands
            table[each.seat, each.meld].append(each.card)
            lefts[seat] = without(lefts[seat], [each.card])
        assert sorted(lefts[seat]) == sorted(best), hands
        assert all(map(plain.is_meld, table.values())), hands

    laying_off = [seat for seat in scored if seat and lefts[0] and plain.may_lay_off(hands[seat])]
    for seat, hand in scored.items():
        if seat in laying_off:
            lay_off(seat, [spare for _, spare in plain.layouts(hands[seat])])
        elif seat:
            assert sorted(lefts[seat]) == sorted(plain.best_left(hands[seat])), hands
        assert all(map(plain.is_meld, hand.melds)), hands
        table |= {(seat, index): list(meld) for index, meld in enumerate(hand.melds)}
    before = None
    while before != lefts:
        before = dict(lefts)
        for seat in laying_off:
            lay_off(seat, [lefts[seat]])
    assert not any(to_lay_off.values()), hands
    return lefts
