"""The expert: it values its moves in points, and plays the best."""

from typing import NamedTuple

from games.bots.instinct import spare_cards, worth_taking
from games.bots.model import Model
from games.bots.network import Row
from games.bots.position import MOST_RIVALS, Position
from games.bots.turn import Turn
from games.engine.cards import CardSet, doubled, faces
from games.engine.moves import Move, Pile

Outcome = Row | float
"""A position for the network to value, or the worth of a round's ending."""


class Option(NamedTuple):
    value: float
    outcome: Outcome


Options = dict[Move, Option]

# The network sees little of the moves that are ruled out, so it may not rate one best.
RULED_OUT_COSTS = 0.5
# The network knows only small tables, and each further rival may close before the next turn.
FURTHER_RIVAL_COSTS = 8.0


def choose(turn: Turn, model: Model) -> Move:
    if turn.must_draw and not worth_taking(turn.top, turn.hand, turn.deck):
        return turn.draw(Pile.STOCK)
    return best(weigh(Position(turn, model)))


def rate(turn: Turn, model: Model) -> dict[Move, float]:
    """Every legal move's value. The first of the highest is the one that `choose` plays."""
    return {move: option.value for move, option in every_option(Position(turn, model)).items()}


def every_option(position: Position) -> Options:
    turn, options = position.turn, weigh(position)
    if turn.must_draw:
        ruled_out = _take(position) if turn.top else {}
    else:
        ruled_out = discards(position, turn.hand & ~spare_cards(turn.hand, turn.deck))
    ceiling = options[best(options)].value - RULED_OUT_COSTS
    for move, option in ruled_out.items():
        options.setdefault(move, option._replace(value=min(option.value, ceiling)))
    return options


def best(options: Options) -> Move:
    return max(options, key=lambda move: options[move].value)


def weigh(position: Position) -> Options:
    """The moves that are worth a thought."""
    turn = position.turn
    if not turn.must_draw:
        return endings(position)
    row = position.before_stock()
    stock = {turn.draw(Pile.STOCK): _valued(position, [row])[0]}
    return stock | _take(position) if worth_taking(turn.top, turn.hand, turn.deck) else stock


def endings(position: Position) -> Options:
    """The closes and discards. Before a draw, those that would follow taking the top discard."""
    turn = position.turn
    closes = {}
    for card, close in turn.closes(position.hand).items():
        worth = position.worth_of(close)
        closes[turn.close(card)] = Option(worth, worth)
    # Taking a card to throw away its twin would change nothing.
    held = turn.hand & ~faces(turn.top) if turn.must_draw else turn.hand
    return closes | discards(position, spare_cards(position.hand, turn.deck) & held or held)


def discards(position: Position, cards: CardSet) -> Options:
    # Throwing either of two twins is one move.
    rows = position.after_discards(cards & ~doubled(cards))
    options = _valued(position, list(rows.values()))
    return dict(zip(map(position.turn.discard, rows), options, strict=True))


def _valued(position: Position, rows: list[Row]) -> list[Option]:
    # Whatever the network thinks, playing on is worth less than a close that wins the game.
    ceiling = position.stakes.chinchon - 1
    crowd = FURTHER_RIVAL_COSTS * max(0, len(position.reading.rivals) - MOST_RIVALS)
    values = [value - crowd for value in position.model.value(rows)]
    return [Option(min(value, ceiling), row) for row, value in zip(rows, values, strict=True)]


def _take(position: Position) -> Options:
    options = endings(position)
    return {position.turn.draw(Pile.DISCARD): options[best(options)]}
