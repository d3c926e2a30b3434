"""The easy level: it throws dear cards, has no memory, and often slips."""

from random import Random

from games.bots.shapes import every_card, makes_a_meld, paired
from games.bots.turn import Turn
from games.engine.cards import CardSet, single_cards
from games.engine.layouts import best_layout
from games.engine.moves import Move, Pile

OVERLOOKS = 0.35
"""How often a discard that would meld goes unnoticed."""
PAIR_WORTH = 2
"""How many points dearer a card may be, and still be kept because it is half of a pair."""
MISJUDGES_BY = 12
"""Up to how many points are added at random when the cards left are compared."""


def choose(turn: Turn, chance: Random) -> Move:
    if turn.must_draw:
        return turn.draw(Pile.DISCARD if _wants_top(turn, chance) else Pile.STOCK)
    for card in turn.closes:
        return turn.close(card)
    return turn.discard(_least_wanted(turn, chance))


def _wants_top(turn: Turn, chance: Random) -> bool:
    if not turn.top:
        return False
    if turn.top & turn.deck.joker or turn.closes:
        return True
    return makes_a_meld(turn.top, turn.hand, turn.deck) and chance.random() >= OVERLOOKS


def _least_wanted(turn: Turn, chance: Random) -> CardSet:
    deck, spare = turn.deck, turn.spare
    left = best_layout(turn.hand, deck).left & spare
    if not left:
        return min(single_cards(spare), key=lambda card: best_layout(turn.hand ^ card, deck).points)
    pairs = paired(left, every_card(deck) & ~turn.hand, deck)

    def burden(card: CardSet) -> float:
        promise = PAIR_WORTH if card & pairs else 0
        return deck.points(card) - promise + chance.uniform(0, MISJUDGES_BY)

    return max(single_cards(left), key=burden)
