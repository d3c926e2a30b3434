"""The easy and normal levels: rules of thumb, no memory, and now and then a slip."""

from dataclasses import dataclass
from random import Random

from games.bots.baseline import would_meld
from games.bots.shapes import paired, shapes_for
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


def choose(turn: Turn, habits: Habits, chance: Random) -> Move:
    if turn.must_draw:
        return turn.draw(Pile.DISCARD if _wants_top(turn, habits, chance) else Pile.STOCK)
    for card in turn.closes(turn.hand):
        return turn.close(card)
    return turn.discard(_least_wanted(turn, habits, chance))


def _wants_top(turn: Turn, habits: Habits, chance: Random) -> bool:
    if not turn.top:
        return False
    if turn.top & turn.deck.joker or turn.closes(turn.hand | turn.top):
        return True
    return would_meld(turn.top, turn.hand, turn.deck) and chance.random() >= habits.overlooks


def _least_wanted(turn: Turn, habits: Habits, chance: Random) -> CardSet:
    deck, shapes = turn.deck, shapes_for(turn.deck)
    last = turn.seen.events[-1].card if turn.seen.events else None
    # Throwing away the joker, or the card just taken from the pile, would look absurd.
    spare = turn.hand & ~deck.joker & ~deck.pack([last] if last else [])
    left = best_layout(turn.hand, deck).left & spare
    if not left:
        return min(single_cards(spare), key=lambda card: best_layout(turn.hand ^ card, deck).points)
    pairs = paired(left, shapes.cards & ~turn.hand & ~deck.joker, shapes)

    def burden(card: CardSet) -> float:
        promise = habits.pair_worth if card & pairs else 0
        return deck.points(card) - promise + chance.uniform(0, habits.misjudges_by)

    return max(single_cards(left), key=burden)
