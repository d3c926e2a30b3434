"""The engine against the plain scorer, under the standard rules and random house rules."""

import random
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from games.engine.cards import deck_for
from games.engine.closing import closing_cards
from games.engine.layouts import best_layout
from games.engine.melds import melds_in
from games.engine.rules import STANDARD
from games.engine.showdown import score_close
from tests.brute_force import BruteForce
from tests.positions import random_rules

any_rules = st.just(STANDARD) | st.integers(0, 10_000).map(random.Random).map(random_rules)


@st.composite
def dense_cards(draw, rules):
    """A shuffled part of the deck in which melds are common."""
    suits = draw(st.sets(st.sampled_from("oceb"), min_size=1))
    width = max(4, 10 // len(suits))
    first = draw(st.integers(0, len(rules.ranks) - width))
    pool = {f"{rank}{suit}" for rank in rules.ranks[first : first + width] for suit in suits}
    return draw(st.permutations(sorted(pool | {"1o"})))


def closed_round(data, plain, opponents):
    """A closer with two melds of three and a low card, and opponents with dense hands."""
    ranks = len(plain.rules.ranks)
    groups = [plain.deck[start : start + 3] for start in range(len(plain.deck))]
    groups += [plain.deck[rank::ranks] for rank in range(ranks)]
    threes = {three for group in groups for three in combinations(sorted({"1o", *group}), 3)}
    melds = sorted(filter(plain.is_meld, threes))
    first = data.draw(st.sampled_from(melds))
    melded = first + data.draw(st.sampled_from([m for m in melds if not set(m) & set(first)]))
    low = [card for card in plain.deck if plain.points([card]) <= plain.rules.close_at_most]
    closer = (*melded, data.draw(st.sampled_from([card for card in low if card not in melded])))
    order = data.draw(dense_cards(plain.rules)) + data.draw(st.permutations(plain.deck))
    rest = [card for card in dict.fromkeys(order) if card not in closer]
    return [closer, *(tuple(rest[seat::opponents][:7]) for seat in range(opponents))]


@given(any_rules, st.sampled_from([7, 8]), st.data())
def test_the_melds_and_the_best_layout_agree(rules, size, data):
    deck, plain = deck_for(rules), BruteForce(rules)
    hand = data.draw(dense_cards(rules) | st.permutations(deck.cards))[:size]
    expected = {frozenset(melds[0]) for melds, _ in plain.layouts(hand) if len(melds) == 1}
    found = [frozenset(deck.unpack(meld)) for meld in melds_in(deck.pack(hand), deck)]
    assert (set(found), len(found)) == (expected, len(expected))

    layout = best_layout(deck.pack(hand), deck)
    assert set(deck.unpack(layout.left)) == plain.best_left(hand)
    assert layout.points == plain.points(plain.best_left(hand))
    assert sum(layout.melds) + layout.left == deck.pack(hand)


@given(any_rules, st.data())
def test_the_closing_cards_and_their_scores_agree(rules, data):
    deck, plain, hand = deck_for(rules), BruteForce(rules), data.draw(dense_cards(rules))[:8]
    scores = {card: plain.closing_score([c for c in hand if c != card]) for card in hand}
    found = {
        deck.unpack(card)[0]: "chinchon" if close.chinchon else close.points
        for card, close in closing_cards(deck.pack(hand), deck).items()
    }
    assert found == {card: score for card, score in scores.items() if score is not None}
    worth = [-100 if score == "chinchon" else score for score in found.values()]
    assert worth == sorted(worth)


@given(any_rules, st.data())
def test_laying_off_agrees(rules, data):
    plain = BruteForce(rules)
    hands = closed_round(data, plain, opponents=1)
    closer, opponent = score_close(dict(enumerate(hands)), deck_for(rules)).hands.values()
    if closer.left:
        assert set(opponent.left) == plain.left_after_laying_off(hands[1], closer.melds)
    else:
        assert set(opponent.left) == plain.best_left(hands[1])
    assert opponent.points == plain.points(opponent.left)


@given(any_rules, st.data())
def test_four_players_lay_off_until_no_card_fits(rules, data):
    plain = BruteForce(rules)
    hands = closed_round(data, plain, opponents=3)
    scored = score_close(dict(enumerate(hands)), deck_for(rules)).hands
    table = {(seat, n): [*meld] for seat in scored for n, meld in enumerate(scored[seat].melds)}
    for seat, hand in scored.items():
        shown = [*sum(hand.melds, ()), *hand.left, *(each.card for each in hand.lay_offs)]
        assert sorted(shown) == sorted(hands[seat])
        for lay_off in hand.lay_offs:
            assert lay_off.seat != seat
            table[lay_off.seat, lay_off.meld].append(lay_off.card)
    assert all(plain.is_meld(meld) for meld in table.values())

    for seat in (1, 2, 3):
        if scored[0].left and plain.may_lay_off(hands[seat]):
            others = [meld for (owner, _), meld in table.items() if owner != seat]
            left = scored[seat].left
            assert not any(plain.is_meld([*meld, card]) for meld in others for card in left)
        else:
            assert scored[seat].lay_offs == ()
