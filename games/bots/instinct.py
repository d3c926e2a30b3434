"""What a player sees at a glance, before any thinking."""

from games.bots.baseline import discard_for_fewest_points
from games.bots.shapes import shapes_for
from games.engine.cards import CardSet, Deck, faces
from games.engine.layouts import all_layouts, best_layout
from games.engine.melds import melds_in

DEAR = 6


def makes_a_meld(card: CardSet, hand: CardSet, deck: Deck) -> bool:
    """Whether the best seven cards meld the card. A melded card's spare twin does not count."""
    thrown = discard_for_fewest_points(hand | card, deck)
    left = best_layout((hand | card) ^ thrown, deck).left
    return not faces(card) & faces(left | thrown)


def worth_taking(card: CardSet, hand: CardSet, deck: Deck) -> bool:
    """A dear card that melds nothing is no better than a card from the stock."""
    if card & (deck.joker | shapes_for(deck).closers) or 0 < deck.points(card) < DEAR:
        return True
    return any(card & meld for meld in melds_in(hand | card, deck))


def spare_cards(hand: CardSet, deck: Deck) -> CardSet:
    """Those that can go without breaking up a meld, and never the joker."""
    lefts = [layout.left for layout in all_layouts(hand, deck)]
    fewest = min([left.bit_count() for left in lefts])
    spare = 0
    for left in lefts:
        if left.bit_count() <= fewest + 1:
            spare |= left
    return spare & ~deck.joker
