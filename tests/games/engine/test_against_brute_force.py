from hypothesis import given
from hypothesis import strategies as st

from games.engine.closing import best_close, closing_cards
from games.engine.layouts import best_layout
from games.engine.melds import melds_in
from games.engine.showdown import score_close
from tests import brute_force
from tests.positions import DECK


@st.composite
def dense_cards(draw):
    """A shuffled part of the deck in which melds are common."""
    suits = draw(st.sets(st.sampled_from("oceb"), min_size=1))
    width = max(4, 10 // len(suits))
    first = draw(st.integers(0, 10 - width))
    ranks = brute_force.RANKS[first : first + width]
    pool = {f"{rank}{suit}" for rank in ranks for suit in suits} | {"1o"}
    return draw(st.permutations(sorted(pool)))


any_cards = dense_cards() | st.permutations(DECK.cards)


@st.composite
def closed_rounds(draw, opponents):
    """A closer with two melds of three and a low card, and hands close to those melds."""
    threes = sorted(set(_all_threes()))
    first = draw(st.sampled_from(threes))
    second = draw(st.sampled_from([meld for meld in threes if not meld & first]))
    melded = DECK.unpack(first | second)
    low = [card for card in DECK.cards if brute_force.points([card]) <= 3 and card not in melded]
    closer = (*melded, draw(st.sampled_from(low)))
    rest = dict.fromkeys(draw(dense_cards()) + draw(st.permutations(DECK.cards)))
    rest = [card for card in rest if card not in closer]
    return [closer, *(tuple(rest[seat::opponents][:7]) for seat in range(opponents))]


def _all_threes():
    groups = [DECK.cards[start : start + 3] for start in range(38)]
    groups += [DECK.cards[rank::10] for rank in range(10)]
    hands = [DECK.pack({"1o", *group}) for group in groups]
    return [meld for hand in hands for meld in melds_in(hand, DECK) if meld.bit_count() == 3]


@given(any_cards, st.sampled_from([7, 8]))
def test_the_melds_and_the_best_layout_agree(cards, size):
    hand = cards[:size]
    expected = {frozenset(melds[0]) for melds, _ in brute_force.layouts(hand) if len(melds) == 1}
    found = [frozenset(DECK.unpack(meld)) for meld in melds_in(DECK.pack(hand), DECK)]
    assert (set(found), len(found)) == (expected, len(expected))

    layout = best_layout(DECK.pack(hand), DECK)
    assert set(DECK.unpack(layout.left)) == brute_force.best_left(hand)
    assert layout.points == brute_force.points(brute_force.best_left(hand))
    assert sum(layout.melds) + layout.left == DECK.pack(hand)


@given(dense_cards())
def test_the_closing_cards_and_their_scores_agree(cards):
    hand = cards[:8]
    scores = {card: brute_force.closing_score([c for c in hand if c != card]) for card in hand}
    found = {
        DECK.unpack(card)[0]: "chinchon" if close.chinchon else close.points
        for card, close in closing_cards(DECK.pack(hand), DECK).items()
    }
    assert found == {card: score for card, score in scores.items() if score is not None}
    worth = [-100 if score == "chinchon" else score for score in found.values()]
    assert worth == sorted(worth)


@given(closed_rounds(opponents=1))
def test_laying_off_agrees(hands):
    closer, opponent = score_close(dict(enumerate(hands)), DECK).hands.values()
    if best_close(DECK.pack(hands[0]), DECK).layout.left:
        assert set(opponent.left) == brute_force.left_after_laying_off(hands[1], closer.melds)
    else:
        assert set(opponent.left) == brute_force.best_left(hands[1])
    assert opponent.points == brute_force.points(opponent.left)


@given(closed_rounds(opponents=3))
def test_four_players_lay_off_until_no_card_fits(hands):
    scored = score_close(dict(enumerate(hands)), DECK).hands
    table = {(seat, n): [*meld] for seat in scored for n, meld in enumerate(scored[seat].melds)}
    for seat, hand in scored.items():
        shown = [*sum(hand.melds, ()), *hand.left, *(each.card for each in hand.lay_offs)]
        assert sorted(shown) == sorted(hands[seat])
        for lay_off in hand.lay_offs:
            assert lay_off.seat != seat
            table[lay_off.seat, lay_off.meld].append(lay_off.card)
    assert all(brute_force.is_meld(meld) for meld in table.values())

    for seat in (1, 2, 3):
        if scored[0].left and len(brute_force.best_left(hands[seat])) >= 2:
            others = [meld for (owner, _), meld in table.items() if owner != seat]
            left = scored[seat].left
            assert not any(brute_force.is_meld([*meld, card]) for meld in others for card in left)
        else:
            assert scored[seat].lay_offs == ()
