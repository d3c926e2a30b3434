"""The fixed yardstick. Every published figure is measured against it, so it must not change."""

from games.bots.turn import Turn
from games.engine.cards import CardSet, Deck, faces, single_cards
from games.engine.layouts import best_layout
from games.engine.moves import Move, Pile


def choose(turn: Turn) -> Move:
    if turn.must_draw:
        melds = turn.top and would_meld(turn.top, turn.hand, turn.deck)
        return turn.draw(Pile.DISCARD if melds else Pile.STOCK)
    for card in turn.closes:
        return turn.close(card)
    return turn.discard(discard_for_fewest_points(turn.hand, turn.deck))


def would_meld(card: CardSet, hand: CardSet, deck: Deck) -> bool:
    """Whether the card, once taken, lies in a meld of the best seven cards."""
    thrown = discard_for_fewest_points(hand | card, deck)
    melds = best_layout((hand | card) ^ thrown, deck).melds
    return faces(thrown) != faces(card) and any(faces(card) & faces(meld) for meld in melds)


def discard_for_fewest_points(hand: CardSet, deck: Deck) -> CardSet:
    """Of equals the dearest, and then the first in deck order."""
    return min(
        sorted(single_cards(hand), key=faces),
        key=lambda card: (best_layout(hand ^ card, deck).points, -deck.points(card)),
    )
