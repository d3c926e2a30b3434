"""The ways in which eight cards can grow into melds and closes, one to three draws ahead.

Each way is filed under the cards that it keeps, so one search serves every discard.
"""

from games.bots.leftovers import Leftovers
from games.bots.odds import Odds
from games.bots.shapes import Pairs, Shapes
from games.engine.cards import CardSet, single_cards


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
        self._leftovers = Leftovers(hand, draws.cards, shapes)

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
        if not shapes.deck.rules.close_with_two_jokers:
            self._forget_closes_with_two(shapes.deck.joker)

    def _build_on_melds(self, melds: list[CardSet], near: list[tuple[CardSet, CardSet]]) -> None:
        self.laid += melds
        self.laid += {one | two for one in melds for two in melds if one < two and not one & two}
        for meld in [0, *melds]:
            for group, outs in near:
                if not group & meld:
                    self.melding[group | meld] = self.melding.get(group | meld, 0) | outs
        for kept in self.laid:
            for six, closers in self._leftovers.one_drawn(kept, melding_draws=0):
                self.one_away[six] = self.one_away.get(six, 0) | closers
        for kept, outs in self.melding.items():
            for six in self._leftovers.all_held(kept, melding_draws=1):
                self.one_away[six] = self.one_away.get(six, 0) | outs
            for five, closers in self._leftovers.one_drawn(kept, melding_draws=1):
                self._add_two_away(five, outs, closers)

    def _build_on_near_melds(self, near: list[tuple[CardSet, CardSet]]) -> None:
        for index, (group, outs) in enumerate(near):
            for other, other_outs in near[:index]:
                if not group & other:
                    self._add_two_draws(group | other, outs, other_outs)

    def _build_on_far_melds(
        self,
        melds: list[CardSet],
        near: list[tuple[CardSet, CardSet]],
        far: list[tuple[CardSet, Pairs]],
    ) -> None:
        for group, pairs in far:
            chance = self._draws.of_both(pairs)
            if not chance:
                continue
            partners = _partners(pairs, self._draws.cards)
            for meld in [0, *melds]:
                if not group & meld:
                    self._add_pairs(group | meld, partners, chance)
            if group.bit_count() <= 2:
                for other, outs in near:
                    if not group & other:
                        for four in self._leftovers.all_held(group | other, melding_draws=3):
                            self._add_three_away(four, chance * self._draws.of(outs))

    def _add_pairs(self, kept: CardSet, partners: dict[CardSet, CardSet], chance: float) -> None:
        for five in self._leftovers.all_held(kept, melding_draws=2):
            follow_ups = self.two_away.setdefault(five, {})
            for first, seconds in partners.items():
                follow_ups[first] = follow_ups.get(first, 0) | seconds
        for four, closers in self._leftovers.one_drawn(kept, melding_draws=2):
            self._add_three_away(four, chance * self._draws.of(closers))

    def _add_two_draws(self, kept: CardSet, firsts: CardSet, seconds: CardSet) -> None:
        for five in self._leftovers.all_held(kept, melding_draws=2):
            self._add_two_away(five, firsts, seconds)
        for four, closers in self._leftovers.one_drawn(kept, melding_draws=2):
            draws = self._draws
            self._add_three_away(four, draws.of(firsts) * draws.of(seconds) * draws.of(closers))

    def _add_two_away(self, five: CardSet, firsts: CardSet, seconds: CardSet) -> None:
        follow_ups = self.two_away.setdefault(five, {})
        for card in single_cards(firsts):
            follow_ups[card] = follow_ups.get(card, 0) | seconds & ~card
        for card in single_cards(seconds):
            follow_ups[card] = follow_ups.get(card, 0) | firsts & ~card

    def _add_three_away(self, four: CardSet, chance: float) -> None:
        self.three_away[four] = self.three_away.get(four, 0.0) + chance

    def _forget_closes_with_two(self, jokers: CardSet) -> None:
        def allowed(kept: CardSet, outs: CardSet) -> CardSet:
            held = (kept & jokers).bit_count()
            return 0 if held > 1 else outs & ~jokers if held else outs

        self.one_away = {six: allowed(six, outs) for six, outs in self.one_away.items()}
        for five, follow_ups in self.two_away.items():
            self.two_away[five] = {
                first: allowed(five | first, seconds)
                for first, seconds in follow_ups.items()
                if allowed(five, first)
            }
        self.three_away = {
            four: chance
            for four, chance in self.three_away.items()
            if (four & jokers).bit_count() <= 1
        }


def _partners(pairs: Pairs, live: CardSet) -> dict[CardSet, CardSet]:
    """For each live card of the pairs, the live cards that it is paired with."""
    partners: dict[CardSet, CardSet] = {}
    for first, second in pairs:
        if first & live and second & live:
            partners[first] = partners.get(first, 0) | second
            partners[second] = partners.get(second, 0) | first
    return partners
