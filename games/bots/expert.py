"""The expert: it values every legal move in points, and plays the best."""

from games.bots.shapes import paired, shapes_for
from games.bots.turn import Turn
from games.engine.cards import CardSet, single_cards
from games.engine.closing import closing_cards
from games.engine.layouts import best_layout
from games.engine.moves import Move, Pile


def choose(turn: Turn) -> Move:
    values = rate(turn)
    return max(values, key=values.__getitem__)


def rate(turn: Turn) -> dict[Move, float]:
    if not turn.must_draw:
        return _rate_endings(turn, turn.hand)
    values = {turn.draw(Pile.STOCK): _worth(turn, turn.hand) + 5}
    if turn.top:
        values[turn.draw(Pile.DISCARD)] = max(_rate_endings(turn, turn.hand | turn.top).values())
    return values


def _rate_endings(turn: Turn, hand: CardSet) -> dict[Move, float]:
    values = {turn.discard(card): _worth(turn, hand ^ card) for card in single_cards(hand)}
    for card, close in closing_cards(hand, turn.deck).items():
        values[turn.close(card)] = 200 if close.chinchon else 20 - close.points
    return values


def _worth(turn: Turn, hand: CardSet) -> float:
    deck, shapes = turn.deck, shapes_for(turn.deck)
    left = best_layout(hand, deck).left & ~deck.joker
    pairs = paired(left, shapes.cards & ~hand & ~deck.joker, shapes)
    promise = 2 * pairs.bit_count() + 15 * bool(hand & deck.joker)
    return promise - deck.points(left) / 2 - 3 * left.bit_count()


def replaced_by_top(turn: Turn) -> CardSet:
    """The card that the expert would give up for the top discard."""
    return max(single_cards(turn.hand), key=lambda card: _worth(turn, turn.hand ^ card | turn.top))
