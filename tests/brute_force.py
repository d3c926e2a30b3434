"""A plain scorer that tries everything. It shares only the rules' values with the engine.

Cards are names. Several cards are a list or a tuple, never a set, since twins have one name.
"""

from functools import cache
from itertools import combinations

from games.engine.rules import STANDARD


def without(cards, taken):
    rest = list(cards)
    for card in taken:
        rest.remove(card)
    return tuple(rest)


def groups_of(cards, smallest=0):
    sizes = range(smallest, len(cards) + 1)
    return (group for size in sizes for group in combinations(cards, size))


def dense_cards(chance, plain):
    """The deck shuffled so that melds are common among its first cards."""
    suits = chance.sample("oceb", chance.randint(1, 4))
    width = max(2, chance.randint(7, 14) // len(suits) // chance.randint(1, plain.rules.decks))
    first = chance.randint(0, max(0, len(plain.rules.ranks) - width))
    near = {card for suit in suits for card in plain.suits[suit][first : first + width]}
    near |= plain.jokers if chance.random() < 0.7 else set()
    return sorted(plain.deck, key=lambda card: chance.random() + 0.95 * (card not in near))


class BruteForce:
    def __init__(self, rules=STANDARD):
        self.rules = rules
        self.suits = {suit: [f"{rank}{suit}" for rank in rules.ranks] for suit in "oceb"}
        suited = [card for suit in self.suits.values() for card in suit]
        printed = ["1j", "2j"] if rules.printed_jokers else []
        self.deck = (suited + printed) * rules.decks
        self.jokers = {"1o"} if rules.joker else set(printed)
        self.worth = dict(zip(suited, rules.rank_points * 4, strict=True))
        self.worth |= dict.fromkeys(self.jokers, 25)

    def points(self, cards):
        return sum(self.worth[card] for card in cards)

    def is_meld(self, cards):
        naturals = [card for card in cards if card not in self.jokers]
        if len(cards) < 3:
            return False
        if len({card[:-1] for card in naturals}) == 1 and self.is_set(cards, naturals[0][:-1]):
            return True
        return len({card[-1] for card in naturals}) == 1 and self.standing_in(cards) is not None

    def is_set(self, cards, rank):
        whole_rank = [rank + suit for suit in "oceb"] * self.rules.decks
        return len(cards) <= len(whole_rank) and sum(card in whole_rank for card in cards) >= 2

    def standing_in(self, cards):
        """The fewest jokers that stand in if the cards are read as a run, or None."""
        naturals = [card for card in cards if card not in self.jokers]
        suit, readings = self.suits[naturals[0][-1]], []
        for first in range(len(suit) - len(cards) + 1):
            run = suit[first : first + len(cards)]
            others = without(cards, [card for card in run if card in cards])
            if self.jokers.issuperset(others) and len(cards) - len(others) >= 2:
                readings.append(len(others))
        return min(readings, default=None)

    def melds(self, hand):
        return [group for group in groups_of(hand, 3) if self.is_meld(group)]

    def layouts(self, hand):
        """No meld, each meld, and each meld with one among the rest, as (melds, cards left)."""
        melds = self.melds(hand)
        layouts = [((), tuple(hand)), *(((meld,), without(hand, meld)) for meld in melds)]
        for one, other in combinations(melds, 2):
            both = one + other
            if len(both) <= len(hand) and all(both.count(c) <= hand.count(c) for c in both):
                layouts.append(((one, other), without(hand, both)))
        return layouts

    def best_left(self, hand):
        return self.best_of(left for _, left in self.layouts(hand))

    def best_of(self, lefts):
        """Fewest points, then fewest cards, then deck order, in which the cards are also given."""

        def order(left):
            return self.points(left), len(left), sorted(map(self.deck.index, left))

        return tuple(sorted(min(lefts, key=order), key=self.deck.index))

    def closing_score(self, hand):
        """The closer's points, "chinchon", or None if the hand may not close."""
        rules = self.rules
        if not rules.close_with_two_jokers and sum(card in self.jokers for card in hand) > 1:
            return None
        if (jokers := self.standing_in(hand)) is not None:
            return {0: "chinchon", 1: rules.joker_run_points}.get(jokers, -25)
        scores = [
            self.points(left) - (0 if left and rules.bonus_needs_seven else 10)
            for _, left in self.layouts(hand)
            if (len(left) <= 1 or rules.close_with_several_left)
            and self.points(left) <= rules.close_at_most
        ]
        return min(scores, default=None)

    def may_lay_off(self, hand):
        return len(self.best_left(hand)) >= (1 if self.rules.lay_off_single_card else 2)

    def left_after_laying_off(self, spares, table):
        """The best cards to be left with, from any of the spares, with any group on each meld."""
        is_meld = cache(self.is_meld)
        lefts = {tuple(sorted(spare)) for spare in spares}
        for meld in table:
            lefts = {
                without(left, group)
                for left in lefts
                for group in groups_of(left)
                if is_meld((*meld, *group))
            }
        return self.best_of(lefts)
