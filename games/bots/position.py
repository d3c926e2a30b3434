"""A turn as the expert sees it: each of its options as a row of numbers for the network.

The factors only bring each number near 1. A change to any number of a row must be made in the
simulator of `scripts/tune_expert` too, and the weights must then be fitted anew.
"""

import math

from games.bots.clues import progress
from games.bots.model import Model
from games.bots.network import Row
from games.bots.prospects import Prospects
from games.bots.reading import Reading
from games.bots.shapes import same_suit
from games.bots.stakes import stakes_for
from games.bots.turn import Turn
from games.engine.cards import CardSet, faces, single_cards
from games.engine.closing import Close
from games.engine.rules import SHORT_GAME

DISCARD_NUMBERS = 8
# The network has practised with one deck, so a larger table is described as the nearest it knows.
MOST_RIVALS = 3
LARGEST_STOCK = 33


class Position:
    def __init__(self, turn: Turn, model: Model) -> None:
        self.turn, self.model = turn, model
        self.reading = reading = Reading(turn, model)
        self.stakes = stakes_for(turn, [rival.seat for rival in reading.rivals], model)
        self.hand = turn.hand | turn.top if turn.must_draw else turn.hand
        """Before a draw, the hand as it would be with the top discard."""
        self._prospects = Prospects(self.hand, reading, self.stakes, turn.deck)
        self._shown = reading.memory.trails[turn.seat].shown | self.hand ^ turn.hand
        self._table = self._describe_table()

    def before_stock(self) -> Row:
        return self._row(self.turn.hand, [1.0] + [0.0] * DISCARD_NUMBERS)

    def after_discards(self, cards: CardSet) -> dict[CardSet, Row]:
        return {
            card: self._row(self.hand ^ card, [0.0, *self._describe_discard(card)])
            for card in single_cards(cards)
        }

    def worth_of(self, close: Close) -> float:
        if close.chinchon:
            return self.stakes.chinchon
        return self._closing(close.points, lay_offs=bool(close.layout.left))

    def _closing(self, score: int, lay_offs: bool) -> float:
        share = 1 - self.model.lay_off_share if lay_offs else 1.0
        return self.stakes.closing(score, [rival.points * share for rival in self.reading.rivals])

    def _row(self, seven: CardSet, move: list[float]) -> Row:
        shown = (seven & self._shown).bit_count() / 2
        return (*self._prospects.describe(seven), shown, *move, *self._table)

    def _describe_discard(self, card: CardSet) -> list[float]:
        shapes, receiver = self.reading.shapes, self.reading.rivals[0]
        if card & self.turn.deck.joker:
            return [1.0] + [0.0] * (DISCARD_NUMBERS - 1)
        refused = faces(card) & (receiver.trail.passed | receiver.trail.discarded)
        return [
            0.0,
            shapes.points[card] / 10,
            float(bool(card & shapes.closers)),
            3 * receiver.chance_of_pair_for(card),
            2 * receiver.chance_of_meld_for(card),
            3 * self._prospects.danger[card] * shapes.points[card] / 10,
            float(bool(refused)),
            (receiver.trail.shown & same_suit(card)).bit_count() / 2,
        ]

    def _describe_table(self) -> list[float]:
        seen, deck, stakes = self.turn.seen, self.turn.deck, self.stakes
        rivals, rules = self.reading.rivals, seen.rules
        receiver = rivals[0]
        usual = self._closing(stakes.usual_score, lay_offs=True)
        return [
            *receiver.points_clues[1:],
            min(receiver.trail.turns_since_taking, 6) / 6,
            2 * receiver.holds.of(self.reading.shapes.closers) / 3,
            min([rival.points for rival in rivals]) / 20,
            progress(self.reading.memory.trails[self.turn.seat]),
            sum([rival.trail.shown.bit_count() for rival in rivals[1:MOST_RIVALS]]) / 2,
            min(math.fsum([rival.holds.of(deck.joker) for rival in rivals]), 1.0),
            10 * min(self.reading.draws.of(deck.joker), 0.2),
            min(seen.stock_size, LARGEST_STOCK) / 20,
            float(len(rivals) > 1),
            float(len(rivals) > 2),
            float(seen.limit == SHORT_GAME or seen.round == seen.rounds),
            (len(rules.ranks) - 10) / 2,
            float(not deck.joker),
            (rules.close_at_most - 3) / 2,
            usual / 20,
            (self._closing(rules.closing_points, lay_offs=False) - usual) / 5,
            (self._closing(rules.joker_run_points, lay_offs=False) - usual) / 25,
            stakes.chinchon / 100,
            *[stakes.caught_with[points] / 20 for points in (4, 12, 24, 40)],
        ]
