"""What a meld is, and which melds a hand holds."""

from functools import cache
from itertools import combinations

from games.engine.cards import (
    JOKER,
    ONE_RANK,
    ONE_SUIT,
    SUIT_WIDTH,
    SUITS,
    Cards,
    CardSet,
    Deck,
    single_cards,
)

SMALLEST_MELD = 3


def is_meld(cards: CardSet, deck: Deck) -> bool:
    return is_set(cards, deck) or is_run(cards, deck)


def is_set(cards: CardSet, deck: Deck) -> bool:
    ranks = _ranks(cards & ~deck.joker)
    return SMALLEST_MELD <= cards.bit_count() <= len(SUITS) and ranks.bit_count() == 1


def is_run(cards: CardSet, deck: Deck) -> bool:
    size = cards.bit_count()
    if not SMALLEST_MELD <= size <= len(deck.rules.ranks):
        return False
    naturals = cards & ~deck.joker
    low, high = (naturals & -naturals).bit_length() - 1, naturals.bit_length() - 1
    return low // SUIT_WIDTH == high // SUIT_WIDTH and high - low < size


def melds_in(hand: CardSet, deck: Deck) -> list[CardSet]:
    """Every group of the hand's cards that is a meld, overlapping ones too.

    The hand must be smaller than a whole suit.
    """
    joker = hand & deck.joker
    naturals = hand ^ joker
    coins = naturals & ONE_SUIT
    cups = naturals >> SUIT_WIDTH & ONE_SUIT
    swords = naturals >> 2 * SUIT_WIDTH & ONE_SUIT
    clubs = naturals >> 3 * SUIT_WIDTH
    if joker:
        ranks = coins & cups | swords & clubs | (coins | cups) & (swords | clubs)
        has_runs = naturals & (naturals >> 1 | naturals >> 2)
    else:
        ranks = coins & cups & (swords | clubs) | swords & clubs & (coins | cups)
        has_runs = naturals & naturals >> 1 & naturals >> 2

    melds: list[CardSet] = []
    while ranks:
        rank = ranks & -ranks
        melds += _sets(naturals & rank * ONE_RANK | joker)
        ranks ^= rank
    while has_runs:
        suit = ONE_SUIT << (has_runs.bit_length() - 1) // SUIT_WIDTH * SUIT_WIDTH
        melds += _runs(naturals & suit, joker)
        has_runs &= ~suit
    return melds


def arranged(meld: CardSet, deck: Deck) -> Cards:
    """The meld as it lies on the table, with the joker where it stands in."""
    naturals = meld & ~deck.joker
    names = deck.unpack(naturals)
    if naturals == meld:
        return names
    if is_set(meld, deck):
        return (*names, JOKER)
    from_lowest = naturals // (naturals & -naturals)
    first_gap = (from_lowest ^ (from_lowest + 1)).bit_length() - 1
    ends_the_suit = _ranks(naturals).bit_length() == len(deck.rules.ranks)
    if first_gap == len(names) and (ends_the_suit or joker_is_itself(meld)):
        first_gap = 0
    return (*names[:first_gap], JOKER, *names[first_gap:])


def joker_is_itself(run: CardSet) -> bool:
    """Whether the run is the coins from the ace upward."""
    return run & (run + 1) == 0


def _ranks(cards: CardSet) -> CardSet:
    cards |= cards >> 2 * SUIT_WIDTH
    return (cards | cards >> SUIT_WIDTH) & ONE_SUIT


# Both caches fill as hands are met, and are bounded by the patterns of one rank or one suit.
@cache
def _sets(cards: CardSet) -> tuple[CardSet, ...]:
    """The sets among cards of one rank and, perhaps, the joker."""
    sizes = range(SMALLEST_MELD, len(SUITS) + 1)
    return tuple(sum(group) for size in sizes for group in combinations(single_cards(cards), size))


@cache
def _runs(cards: CardSet, joker: CardSet) -> tuple[CardSet, ...]:
    """The runs among cards of one suit and, perhaps, the joker."""
    naturals = single_cards(cards)
    runs = []
    for start, lowest in enumerate(naturals):
        for size in range(2, len(naturals) - start + 1):
            stretch = sum(naturals[start : start + size])
            gaps = (stretch // lowest).bit_length() - size
            if gaps == 0 and size >= SMALLEST_MELD:
                runs.append(stretch)
            if joker and gaps <= 1:
                runs.append(stretch | joker)
            # The joker may also stand for an inner card that the hand holds.
            if joker and gaps == 0:
                inner = naturals[start + 1 : start + size - 1]
                runs += [stretch ^ card | joker for card in inner]
    return tuple(runs)
