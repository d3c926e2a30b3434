"""Reading the table: where the unseen cards probably are, and what the rivals want."""

import math

from games.bots.clues import card_clues, likely_melds, points_clues
from games.bots.memory import Memory, Trail, recall
from games.bots.model import Model
from games.bots.odds import Odds
from games.bots.shapes import Shapes, shapes_for
from games.bots.turn import Turn
from games.engine.cards import CardSet, faces, single_cards, with_twins
from games.engine.rules import HAND_SIZE

BALANCING_PASSES = 3
FEWEST_POINTS_EXPECTED = 3.0


class Rival:
    def __init__(
        self, seat: int, memory: Memory, hidden: dict[CardSet, float], turn: Turn, model: Model
    ) -> None:
        self.seat = seat
        self.trail = memory.trails[seat]
        self._shapes = shapes = shapes_for(turn.deck)
        shown = dict.fromkeys(single_cards(self.trail.shown), 1.0)
        self.holds = Odds(hidden | {card: 1.0 + hidden.get(card, 0.0) for card in shown})
        self._melds = likely_melds(self.trail, memory.unseen, shapes)
        self.points_clues = points_clues(self.trail, min(self.holds.of(turn.deck.joker), 1), shapes)
        self.points = _estimate(self.points_clues, model.points_in_hand)

    def chance_of_pair_for(self, card: CardSet) -> float:
        """Roughly how likely the hand is to hold two cards that meld with this one."""
        return 1 - math.exp(-self.holds.of_both(self._shapes.pairs_for(faces(card))))

    def chance_of_meld_for(self, card: CardSet) -> float:
        """Roughly how likely the card is to extend a meld that a card shown is in."""
        total = 0.0
        for meld, share in self._melds:
            if faces(card) & self._shapes.outs_for(meld):
                total += share
        return min(total, 1.0)

    def danger(self, card: CardSet) -> float:
        return 1 - (1 - self.chance_of_pair_for(card)) * (1 - self.chance_of_meld_for(card))


class Reading:
    def __init__(self, turn: Turn, model: Model) -> None:
        self.shapes = shapes = shapes_for(turn.deck)
        self.memory = memory = recall(turn)
        sizes = turn.seen.hand_sizes
        order = [(turn.seat + step) % len(sizes) for step in range(1, len(sizes))]
        seats = [seat for seat in order if sizes[seat]]
        cards = single_cards(memory.unseen)
        trails = [memory.trails[seat] for seat in seats]
        in_stock, *in_hands = _balanced(
            [[1.0] * len(cards)] + [_leanings(trail, memory, turn, model) for trail in trails],
            [HAND_SIZE - trail.shown.bit_count() for trail in trails],
        )
        self.rivals = [
            Rival(seat, memory, dict(zip(cards, chances, strict=True)), turn, model)
            for seat, chances in zip(seats, in_hands, strict=True)
        ]
        """In turn order, so the first is offered this seat's discard."""
        stock = dict(zip(cards, in_stock, strict=True))
        if not memory.stock_size:
            stock = dict.fromkeys(memory.pile[:-1], 1.0)
        total = math.fsum(stock.values())
        self.draws = Odds({card: chance / total for card, chance in stock.items()})
        """The chance of each card to be drawn from the stock."""
        self.offers = _offers(cards, self.rivals[-1], turn.deck.joker, shapes)
        """A rough weight for each card to be discarded to this seat."""


def _leanings(trail: Trail, memory: Memory, turn: Turn, model: Model) -> list[float]:
    """For each unseen card, its odds of lying in this hand and not the stock, up to a factor."""
    scores = dict.fromkeys(single_cards(memory.unseen), 0.0)
    for name, cards, strength in card_clues(trail, memory, turn.deck, shapes_for(turn.deck)):
        weight = model.clues.get(name, 0.0) * strength
        for card in single_cards(with_twins(cards) & memory.unseen):
            scores[card] += weight
    return [math.exp(score) for score in scores.values()]


def _balanced(places: list[list[float]], hidden: list[int]) -> list[list[float]]:
    """Scales the odds of the stock and the hands, until each card is in one place and each
    place has about its number of cards."""
    count = len(places[0])
    sizes = [max(float(size), 0.01) for size in [count - sum(hidden), *hidden]]
    for _ in range(BALANCING_PASSES):
        factors = [
            size / (math.fsum(odds) or 1.0) for odds, size in zip(places, sizes, strict=True)
        ]
        for index in range(count):
            total = 0.0
            for place, odds in enumerate(places):
                odds[index] *= factors[place]
                total += odds[index]
            for odds in places:
                odds[index] /= total
    return places


def _offers(cards: list[CardSet], feeder: Rival, joker: CardSet, shapes: Shapes) -> Odds:
    """People throw away dear cards, unless they meld them."""
    weights = {}
    for card in cards:
        if not card & joker:
            unwanted = (1 - feeder.danger(card)) * (1 - min(feeder.holds.of(faces(card)), 1) / 2)
            weights[card] = (2 + shapes.points[card]) * unwanted + 0.01
    total = math.fsum(weights.values())
    return Odds({card: weight / total for card, weight in weights.items()})


def _estimate(clues: list[float], weights: list[float]) -> float:
    points = math.fsum([clue * weight for clue, weight in zip(clues, weights, strict=True)])
    return max(points, FEWEST_POINTS_EXPECTED)
