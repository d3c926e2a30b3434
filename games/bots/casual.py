"""The easy level: it throws dear cards, has no memory, and often slips."""

from dataclasses import dataclass
from random import Random

from games.bots.shapes import every_card, makes_a_meld, paired
from games.bots.turn import Turn
from games.engine.cards import CardSet, single_cards
from games.engine.layouts import best_layout
from games.engine.moves import Move, Pile


@dataclass(frozen=True, slots=True)
class Habits:
    overlooks: float
    """How often a discard that would meld goes unnoticed."""
    pair_worth: float
    """How many points dearer a card may be, and still be kept because it is half of a pair."""
    misjudges_by: float
    """Up to how many points are added at random when the cards left are compared."""


EASY = Habits(overlooks=0.35, pair_worth=2, misjudges_by=12)
NORMAL = Habits(overlooks=0.05, pair_worth=4, misjudges_by=5)
"""A steadier player, against which the expert practises. The normal level is in `sensible`."""


def choose(turn: Turn, habits: Habits, chance: Random) -> Move:
    if turn.must_draw:
        return turn.draw(Pile.DISCARD if _wants_top(turn, habits, chance) else Pile.STOCK)
    for card in turn.closes:
        return turn.close(card)
    return turn.discard(_least_wanted(turn, habits, chance))


def _wants_top(turn: Turn, habits: Habits, chance: Random) -> bool:
    if not turn.top:
        return False
    if turn.top & turn.deck.joker or turn.closes:
        return True
    return makes_a_meld(turn.top, turn.hand, turn.deck) and chance.random() >= habits.overlooks


def _least_wanted(turn: Turn, habits: Habits, chance: Random) -> CardSet:
    deck, spare = turn.deck, turn.spare
    left = best_layout(turn.hand, deck).left & spare
    if not left:
        return min(single_cards(spare), key=lambda card: best_layout(turn.hand ^ card, deck).points)
    pairs = paired(left, every_card(deck) & ~turn.hand, deck)

    def burden(card: CardSet) -> float:
        promise = habits.pair_worth if card & pairs else 0
        return deck.points(card) - promise + chance.uniform(0, habits.misjudges_by)

    return max(single_cards(left), key=burden)
