"""Describing seven cards in numbers: what they cost now, and how soon they may meld and close."""

from games.bots.closing_chances import ClosingChances
from games.bots.plans import Plans
from games.bots.reading import Reading
from games.bots.stakes import Stakes
from games.engine.cards import CardSet, Deck, single_cards
from games.engine.rules import HAND_SIZE

DEAREST_DESCRIBED = 4


class Prospects:
    """For any seven of a hand of seven or eight cards."""

    def __init__(self, hand: CardSet, reading: Reading, stakes: Stakes, deck: Deck) -> None:
        self._deck, self._shapes, self._stakes = deck, reading.shapes, stakes
        self._draws, self._offers = reading.draws, reading.offers
        self._plans = Plans(hand, reading.draws, reading.shapes)
        cards = single_cards(hand)
        self._dearest_first = sorted(cards, key=self._shapes.points.__getitem__, reverse=True)
        self._promise = {card: self._draws.of_both(self._shapes.pairs_for(card)) for card in cards}
        self.danger = {card: reading.rivals[0].danger(card) for card in cards}
        self._closes = ClosingChances(hand, self._plans, reading, stakes, deck)

    def describe(self, seven: CardSet) -> list[float]:
        deck = self._deck
        layouts = [seven ^ laid for laid in self._plans.laid if not laid & ~seven]
        points, left = min([(deck.points(left & ~deck.joker), left) for left in layouts])
        melded = HAND_SIZE - left.bit_count()
        return [
            points / 20,
            self._stakes.caught_with[deck.points(left)] / 20,
            *[float(melded >= size) for size in (3, 4, 5, 6, 7)],
            float(bool(seven & deck.joker)),
            float(bool(left & deck.joker)),
            float(bool(left & self._shapes.closers)),
            (left & self._shapes.closers).bit_count() / 2,
            *self._cards_left(left & ~deck.joker),
            *self._next_draw(seven, left),
            *self._closes.describe(seven),
        ]

    def _cards_left(self, left: CardSet) -> list[float]:
        cards = [card for card in self._dearest_first if card & left]
        row: list[float] = []
        all_outs, promise, danger, relief = 0, 0.0, 0.0, 0.0
        for card in cards:
            outs = 0
            for other in cards:
                outs |= self._shapes.outs_for(card | other)
            points = self._shapes.points[card] / 10
            row += [points, 6 * self._draws.of(outs)]
            all_outs |= outs
            promise += self._promise[card]
            danger += self.danger[card]
            relief += self.danger[card] * points
        row = (row + [0.0] * 2 * DEAREST_DESCRIBED)[: 2 * DEAREST_DESCRIBED]
        cheapest = self._shapes.points[cards[-1]] / 10 if cards else 0.0
        chances = [5 * self._draws.of(all_outs), 5 * self._offers.of(all_outs)]
        return [*row, cheapest, *chances, 25 * promise, danger, relief]

    def _next_draw(self, seven: CardSet, left: CardSet) -> list[float]:
        """The points to be expected after one more turn, and the chances to meld more."""
        deck, draws, caught_with = self._deck, self._draws, self._stakes.caught_with
        kept_anyway = self._after_discard(left)
        options = []
        more = much_more = six = 0
        for kept, outs in self._plans.melding.items():
            if kept & ~seven or kept == seven:
                continue
            options.append((self._after_discard(seven ^ kept), outs))
            gain = kept.bit_count() + 1 - (seven ^ left).bit_count()
            more |= outs if gain >= 1 else 0
            much_more |= outs if gain >= 2 else 0
            six |= outs if kept.bit_count() >= HAND_SIZE - 2 else 0
        now = deck.points(left)
        points = worth = offered = 0.0
        rest = draws.cards
        for after, outs in sorted(options):
            if outs & rest and after < now:
                chance = draws.of(outs & rest)
                points += chance * after
                worth += chance * caught_with[after]
                offered += self._offers.of(outs & rest) * (now - after)
                rest &= ~outs
        for card in single_cards(rest):
            after = min(now, kept_anyway + self._shapes.points[card])
            points += draws.by_card[card] * after
            worth += draws.by_card[card] * caught_with[after]
        row = [points / 20, worth / 20, offered / 3]
        for outs in (more, much_more, six):
            row += [4 * draws.of(outs), 4 * self._offers.of(outs)]
        return row

    def _after_discard(self, left: CardSet) -> int:
        for card in self._dearest_first:
            if card & left:
                return self._deck.points(left ^ card)
        return 0
