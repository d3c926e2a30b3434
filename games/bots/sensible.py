"""The normal level: it weighs points against prospects by a rule of thumb, and has no memory."""

from itertools import combinations
from random import Random

from games.bots.shapes import outs_for
from games.bots.turn import Turn
from games.engine.cards import CardSet, Deck, faces, single_cards, with_twins
from games.engine.layouts import best_layout
from games.engine.moves import Move, Pile

# All in points.
CARD_LEFT_COSTS = 4.0
OUT_WORTH = 2.0
"""For each card that would make a meld of two cards left."""
OUT_WORTH_WITH_A_MELD = 3.5
"""The second meld brings a close, so its outs count for more."""
CLOSER_WORTH = 3.0
"""With a meld, for holding a card that is cheap enough to be left at a close."""
STOCK_PROMISES = 11.0
"""The top discard is taken only if it gains more than this."""
MISJUDGES_BY = 1.0


def choose(turn: Turn, chance: Random) -> Move:
    if turn.must_draw:
        return turn.draw(Pile.DISCARD if turn.top and _wants_top(turn) else Pile.STOCK)
    for card in turn.closes:
        return turn.close(card)
    burdens = _burdens(turn.hand, turn.spare, turn.deck)
    card = min(burdens, key=lambda card: burdens[card] + chance.uniform(0, MISJUDGES_BY))
    return turn.discard(card)


def _wants_top(turn: Turn) -> bool:
    deck, eight = turn.deck, turn.hand | turn.top
    if turn.top & deck.joker or turn.closes:
        return True
    spare = turn.hand & ~deck.joker & ~with_twins(faces(turn.top))
    after = min(_burdens(eight, spare, deck).values())
    return _burden(turn.hand, deck) - after > STOCK_PROMISES


def _burdens(eight: CardSet, spare: CardSet, deck: Deck) -> dict[CardSet, float]:
    """The burden after each discard. A meld is broken up only if nothing else can go."""
    cards = best_layout(eight, deck).left & spare or spare
    return {card: _burden(eight ^ card, deck) for card in single_cards(cards)}


def _burden(seven: CardSet, deck: Deck) -> float:
    """How bad seven cards look, in points."""
    layout = best_layout(seven, deck)
    left, outs = layout.left & ~deck.joker, 0
    for first, second in combinations(single_cards(left), 2):
        outs |= outs_for(first | second, deck)
    count = (outs & ~seven & ~deck.joker).bit_count()
    if layout.melds:
        has_closer = any(
            deck.points(card) <= deck.rules.close_at_most for card in single_cards(left)
        )
        promise = OUT_WORTH_WITH_A_MELD * count + CLOSER_WORTH * has_closer
    else:
        promise = OUT_WORTH * count
    return deck.points(left) + CARD_LEFT_COSTS * left.bit_count() - promise
