"""A plain scorer that tries everything. It shares no code with the engine."""

from itertools import combinations, product

SUITS = "oceb"
RANKS = (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)
DECK = [f"{rank}{suit}" for suit in SUITS for rank in RANKS]
JOKER = "1o"


def points(cards):
    return sum(25 if card == JOKER else min(int(card[:-1]), 10) for card in cards)


def is_meld(cards):
    naturals = [card for card in cards if card != JOKER]
    if len(cards) < 3:
        return False
    if len({card[:-1] for card in naturals}) == 1:
        return len(cards) <= 4
    if len({card[-1] for card in naturals}) > 1 or len(cards) > len(RANKS):
        return False
    places = [RANKS.index(int(card[:-1])) for card in naturals]
    return max(places) - min(places) < len(cards)


def layouts(hand):
    """Each subset that is a meld, then each disjoint pair, as (melds, cards left)."""
    subsets = (group for size in range(3, len(hand) + 1) for group in combinations(hand, size))
    melds = [set(group) for group in subsets if is_meld(group)]
    choices = [(), *((meld,) for meld in melds)]
    choices += [(one, other) for one, other in combinations(melds, 2) if not one & other]
    return [(choice, set(hand).difference(*choice)) for choice in choices]


def best_left(hand):
    return min((left for _, left in layouts(hand)), key=left_order)


def left_order(left):
    return points(left), len(left), sorted(map(DECK.index, left))


def closing_score(hand):
    """The closer's points, "chinchon", or None if the hand may not close."""
    if is_meld(hand):
        return "chinchon" if JOKER not in hand or set(hand) == set(DECK[:7]) else -35
    lefts = [left for _, left in layouts(hand) if len(left) <= 1 and points(left) <= 3]
    return min(map(points, lefts)) - 10 if lefts else None


def left_after_laying_off(hand, table):
    """The best cards to be left with, sending each spare card to each meld or to none."""
    if len(best_left(hand)) < 2:
        return best_left(hand)
    lefts = []
    for _, spare in layouts(hand):
        cards = sorted(spare)
        for targets in product(range(len(table) + 1), repeat=len(cards)):
            groups = [[*meld] for meld in table] + [[]]
            for card, target in zip(cards, targets, strict=True):
                groups[target].append(card)
            if all(is_meld(group) for group in groups[:-1]):
                lefts.append(set(groups[-1]))
    return min(lefts, key=left_order)
