"""The ways in which eight cards can grow into melds and closes, one to three draws ahead.

Each way is filed under the cards that it keeps, so one search serves every discard.
"""

from games.bots.odds import Odds
from games.bots.shapes import Shapes
from games.engine.cards import CardSet, single_cards
from games.engine.rules import HAND_SIZE


class Plans:
    def __init__(self, hand: CardSet, draws: Odds, shapes: Shapes) -> None:
        self.laid: list[CardSet] = [0]
        """The cards that can be in melds together now."""
        self.melding: dict[CardSet, CardSet] = {}
        """The draws with which all the cards kept are in melds."""
        self.one_away: dict[CardSet, CardSet] = {}
        """The draws with which six cards may close."""
        self.two_away: dict[CardSet, dict[CardSet, CardSet]] = {}
        """For five cards and a first draw, the second draws with which they may close."""
        self.three_away: dict[CardSet, float] = {}
        """For four cards, the summed chances of the three draws with which they may close."""
        self._draws = draws
        self._closers_held = single_cards(hand & shapes.closers)
        self._closers_live = draws.cards & shapes.closers

        groups = [0]
        for card in single_cards(hand):
            groups += [group | card for group in groups]
        groups = shapes.promising(groups)
        melds = [group for group in groups if shapes.is_meld(group)]
        near = [(group, outs) for group in groups if (outs := shapes.outs_for(group) & draws.cards)]
        far = [(group, pairs) for group in groups if (pairs := shapes.pairs_for(group))]
        self._build_on_melds(melds, near)
        self._build_on_near_melds(near)
        self._build_on_far_melds(melds, near, far)

    def _build_on_melds(self, melds: list[CardSet], near: list[tuple[CardSet, CardSet]]) -> None:
        self.laid += melds
        self.laid += {one | two for one in melds for two in melds if one < two and not one & two}
        for meld in [0, *melds]:
            for group, outs in near:
                if not group & meld:
                    self.melding[group | meld] = self.melding.get(group | meld, 0) | outs
        for kept in self.laid:
            if kept.bit_count() == HAND_SIZE - 1:
                self.one_away[kept] = self._closers_live
        for kept, outs in self.melding.items():
            for six in self._with_closer(kept, draws=1):
                self.one_away[six] = self.one_away.get(six, 0) | outs
            if kept.bit_count() == HAND_SIZE - 2:
                self._add_two_away(kept, outs, self._closers_live)

    def _build_on_near_melds(self, near: list[tuple[CardSet, CardSet]]) -> None:
        for index, (group, outs) in enumerate(near):
            for other, other_outs in near[:index]:
                if not group & other:
                    self._add_two_draws(group | other, outs, other_outs)

    def _build_on_far_melds(
        self,
        melds: list[CardSet],
        near: list[tuple[CardSet, CardSet]],
        far: list[tuple[CardSet, list[tuple[CardSet, CardSet]]]],
    ) -> None:
        for group, pairs in far:
            chance = self._draws.of_both(pairs)
            if not chance:
                continue
            for meld in [0, *melds]:
                if not group & meld:
                    self._add_pairs(group | meld, pairs, chance)
            if group.bit_count() <= 2:
                for other, outs in near:
                    if not group & other:
                        for four in self._with_closer(group | other, draws=3):
                            self._add_three_away(four, chance * self._draws.of(outs))

    def _add_pairs(
        self, kept: CardSet, pairs: list[tuple[CardSet, CardSet]], chance: float
    ) -> None:
        live = self._draws.cards
        for five in self._with_closer(kept, draws=2):
            follow_ups = self.two_away.setdefault(five, {})
            for first, second in pairs:
                if first & live and second & live:
                    follow_ups[first] = follow_ups.get(first, 0) | second
                    follow_ups[second] = follow_ups.get(second, 0) | first
        if kept.bit_count() == HAND_SIZE - 3:
            self._add_three_away(kept, chance * self._draws.of(self._closers_live))

    def _add_two_draws(self, kept: CardSet, firsts: CardSet, seconds: CardSet) -> None:
        for five in self._with_closer(kept, draws=2):
            self._add_two_away(five, firsts, seconds)
        if kept.bit_count() == HAND_SIZE - 3:
            draws = self._draws
            chance = draws.of(firsts) * draws.of(seconds) * draws.of(self._closers_live)
            self._add_three_away(kept, chance)

    def _add_two_away(self, five: CardSet, firsts: CardSet, seconds: CardSet) -> None:
        follow_ups = self.two_away.setdefault(five, {})
        for card in single_cards(firsts):
            follow_ups[card] = follow_ups.get(card, 0) | seconds & ~card
        for card in single_cards(seconds):
            follow_ups[card] = follow_ups.get(card, 0) | firsts & ~card

    def _add_three_away(self, four: CardSet, chance: float) -> None:
        self.three_away[four] = self.three_away.get(four, 0.0) + chance

    def _with_closer(self, kept: CardSet, draws: int) -> list[CardSet]:
        """What must be kept to close, if `kept` and so many draws are all in melds."""
        melded = kept.bit_count() + draws
        if melded == HAND_SIZE:
            return [kept]
        if melded == HAND_SIZE - 1:
            return [kept | card for card in self._closers_held if not card & kept]
        return []
