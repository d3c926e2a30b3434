"""A plain scorer that tries everything. It shares only the rules' values with the engine."""

from itertools import combinations, product

from games.engine.rules import STANDARD


class BruteForce:
    def __init__(self, rules=STANDARD):
        self.rules = rules
        self.deck = [f"{rank}{suit}" for suit in "oceb" for rank in rules.ranks]
        self.joker = "1o" if rules.joker else None
        self.worth = dict(zip(self.deck, rules.rank_points * 4, strict=True)) | {self.joker: 25}

    def points(self, cards):
        return sum(self.worth[card] for card in cards)

    def is_meld(self, cards):
        naturals = [card for card in cards if card != self.joker]
        if len(cards) < 3:
            return False
        if len({card[:-1] for card in naturals}) == 1:
            return len(cards) <= 4
        if len({card[-1] for card in naturals}) > 1 or len(cards) > len(self.rules.ranks):
            return False
        places = [self.deck.index(card) for card in naturals]
        return max(places) - min(places) < len(cards)

    def layouts(self, hand):
        """Each subset that is a meld, then each disjoint pair, as (melds, cards left)."""
        subsets = (group for size in range(3, len(hand) + 1) for group in combinations(hand, size))
        melds = [set(group) for group in subsets if self.is_meld(group)]
        choices = [(), *((meld,) for meld in melds)]
        choices += [(one, other) for one, other in combinations(melds, 2) if not one & other]
        return [(choice, set(hand).difference(*choice)) for choice in choices]

    def best_left(self, hand):
        return min((left for _, left in self.layouts(hand)), key=self.left_order)

    def left_order(self, left):
        return self.points(left), len(left), sorted(map(self.deck.index, left))

    def closing_score(self, hand):
        """The closer's points, "chinchon", or None if the hand may not close."""
        if self.is_meld(hand):
            is_natural = self.joker not in hand or set(hand) == set(self.deck[:7])
            return "chinchon" if is_natural else self.rules.joker_run_points
        scores = [
            self.points(left) - (0 if left and self.rules.bonus_needs_seven else 10)
            for _, left in self.layouts(hand)
            if len(left) <= 1 and self.points(left) <= self.rules.close_at_most
        ]
        return min(scores, default=None)

    def may_lay_off(self, hand):
        return len(self.best_left(hand)) >= (1 if self.rules.lay_off_single_card else 2)

    def left_after_laying_off(self, hand, table):
        """The best cards to be left with, sending each spare card to each meld or to none."""
        if not self.may_lay_off(hand):
            return self.best_left(hand)
        lefts = []
        for _, spare in self.layouts(hand):
            cards = sorted(spare)
            for targets in product(range(len(table) + 1), repeat=len(cards)):
                groups = [[*meld] for meld in table] + [[]]
                for card, target in zip(cards, targets, strict=True):
                    groups[target].append(card)
                if all(self.is_meld(group) for group in groups[:-1]):
                    lefts.append(set(groups[-1]))
        return min(lefts, key=self.left_order)
