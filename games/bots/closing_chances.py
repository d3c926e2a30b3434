"""Describing in numbers how near seven cards are to a close, and to a run of seven."""

import math

from games.bots.plans import Plans
from games.bots.reading import Reading
from games.bots.stakes import Stakes
from games.engine.cards import CardSet, Deck, faces

# A chance of this size in each turn is about an even bet to come before a rival closes.
EVEN_BET = 0.24
FEWEST_FOR_LONG_RUN = 4


class ClosingChances:
    def __init__(
        self, hand: CardSet, plans: Plans, reading: Reading, stakes: Stakes, deck: Deck
    ) -> None:
        self._plans, self._stakes, self._deck = plans, stakes, deck
        self._draws, self._offers = reading.draws, reading.offers
        self._long_runs = [
            run
            for run in reading.shapes.runs_of_seven
            if (faces(hand) & run | hand & deck.joker).bit_count() >= FEWEST_FOR_LONG_RUN
        ]

    def describe(self, seven: CardSet) -> list[float]:
        return self._closes(seven) + self._runs_of_seven(seven)

    def _closes(self, seven: CardSet) -> list[float]:
        """The chances to close with one draw, to come nearer with one, and to close with three."""
        plans, draws, offers = self._plans, self._draws, self._offers
        closing = with_seven = 0
        for six, outs in plans.one_away.items():
            if not six & ~seven:
                closing |= outs
                with_seven |= plans.melding.get(six, 0)
        follow_ups: dict[CardSet, CardSet] = {}
        for five, ways in plans.two_away.items():
            if not five & ~seven:
                for card, outs in ways.items():
                    follow_ups[card] = follow_ups.get(card, 0) | outs
        now = self._in_time(closing)
        drawn = offered = nearer = 0.0
        for card, outs in follow_ups.items():
            if not card & closing:
                gain = max(self._in_time(outs) - now, 0.0)
                drawn += draws.of(card) * gain
                offered += offers.of(card) * gain
                nearer += draws.of(card) if gain > 1e-9 else 0.0
        three = [chance for four, chance in plans.three_away.items() if not four & ~seven]
        return [
            2 * now,
            5 * draws.of(closing),
            5 * offers.of(closing),
            5 * draws.of(with_seven),
            8 * drawn,
            8 * offered,
            2 * nearer,
            math.log1p(300 * math.fsum(three)) / 2,
            math.log1p(600 * max(three, default=0.0)) / 2,
        ]

    def _runs_of_seven(self, seven: CardSet) -> list[float]:
        """The chances of a Chinchón and of a run with the joker, by how many cards they lack."""
        draws, joker = self._draws, self._deck.joker
        natural, with_joker = [0, 0, 0, 0], [0, 0, 0, 0]
        for run in self._long_runs:
            lacking = run & ~faces(seven)
            count, dead = lacking.bit_count(), (lacking & ~draws.cards).bit_count()
            if count < len(natural) and not dead:
                natural[count] |= lacking
            if seven & joker & ~run and 1 <= count <= len(natural) and dead <= 1:
                with_joker[count - 1] |= lacking
        worth = self._stakes.chinchon / 100
        return [
            *[10 * worth * draws.of(lacking) for lacking in natural[1:]],
            10 * worth * draws.of(with_joker[0]),
            *[8 * draws.of(lacking) for lacking in with_joker[1:3]],
            *[float(bool(lacking)) for lacking in natural[1:3]],
            *[8 * self._offers.of(lacking) for lacking in natural[1:3]],
        ]

    def _in_time(self, outs: CardSet) -> float:
        """Roughly the chance of finding one of the cards before a rival closes."""
        chance = self._draws.of(outs) + self._offers.of(outs) / 2
        return chance / (chance + EVEN_BET)
