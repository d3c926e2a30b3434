"""What a meld is, and which melds a hand holds."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from games.engine.cards import (
    ONE_DECK,
    ONE_RANK,
    ONE_SUIT,
    SUIT_WIDTH,
    SUITS,
    Cards,
    CardSet,
    Deck,
    doubled,
    faces,
    ranks_of,
    single_cards,
    with_twins,
)

SMALLEST_MELD = 3
FEWEST_AS_THEMSELVES = 2
_ACES_OF_COINS = with_twins(1)


def is_meld(cards: CardSet, deck: Deck) -> bool:
    return is_set(cards, deck) or is_run(cards, deck)


def is_set(cards: CardSet, deck: Deck) -> bool:
    if not SMALLEST_MELD <= cards.bit_count() <= deck.largest_set:
        return False
    naturals = cards & ~deck.joker
    ranks = ranks_of(naturals)
    themselves = naturals | cards & _ACES_OF_COINS if ranks == 1 else naturals
    return ranks.bit_count() == 1 and themselves.bit_count() >= FEWEST_AS_THEMSELVES


def is_run(cards: CardSet, deck: Deck) -> bool:
    size, naturals = cards.bit_count(), cards & ~deck.joker
    if not SMALLEST_MELD <= size <= len(deck.rules.ranks) or doubled(naturals):
        return False
    naturals = faces(naturals)
    low, high = (naturals & -naturals).bit_length() - 1, naturals.bit_length() - 1
    if low // SUIT_WIDTH != high // SUIT_WIDTH or high - low >= size:
        return False
    return size - standing_in(cards, deck) >= FEWEST_AS_THEMSELVES


def standing_in(run: CardSet, deck: Deck) -> int:
    """How many of a run's jokers stand for another card, at the fewest."""
    return (run & deck.joker).bit_count() - _begins_with_the_joker_ace(run, deck)


def melds_in(hand: CardSet, deck: Deck) -> list[CardSet]:
    """Every group of the hand's cards that is a meld, overlapping ones too.

    The hand must be smaller than a whole suit.
    """
    joker = hand & deck.joker
    if hand > ONE_DECK or joker & (joker - 1):
        return _melds_with_twins_or_jokers(hand, deck)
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
        melds += _sets(naturals & rank * ONE_RANK | joker, deck.largest_set)
        ranks ^= rank
    while has_runs:
        suit = ONE_SUIT << (has_runs.bit_length() - 1) // SUIT_WIDTH * SUIT_WIDTH
        melds += _runs(naturals & suit, joker)
        has_runs &= ~suit
    return melds


def may_join(meld: CardSet, deck: Deck) -> CardSet:
    """The jokers, and the rank and the suit of one of the meld's other cards. Nothing else fits."""
    place = faces(meld & ~deck.joker).bit_length() - 1
    suit, rank = divmod(place, SUIT_WIDTH)
    return with_twins(ONE_SUIT << suit * SUIT_WIDTH | ONE_RANK << rank) | deck.joker


def arranged(meld: CardSet, deck: Deck) -> Cards:
    """The meld as it lies on the table, with each joker where it stands in."""
    naturals = meld & ~deck.joker
    names = deck.unpack(naturals)
    if naturals == meld:
        return names
    jokers = deck.unpack(meld & deck.joker)
    if is_set(meld, deck):
        return names + jokers
    size, places = meld.bit_count(), ranks_of(naturals)
    first = min((places & -places).bit_length() - 1, len(deck.rules.ranks) - size)
    if _begins_with_the_joker_ace(meld, deck):
        first = 0
    held, stand_ins = iter(names), iter(jokers)
    return tuple(next(held if places >> first + step & 1 else stand_ins) for step in range(size))


def _begins_with_the_joker_ace(run: CardSet, deck: Deck) -> bool:
    """Whether the run can be read as the coins from the ace upward, with that ace as a joker."""
    has_the_ace = bool(run & deck.joker & _ACES_OF_COINS)
    return has_the_ace and faces(run & ~deck.joker).bit_length() <= run.bit_count()


def _melds_with_twins_or_jokers(hand: CardSet, deck: Deck) -> list[CardSet]:
    jokers = hand & deck.joker
    groups = _kindred(hand ^ jokers, jokers.bit_count())
    melds = [meld for group in groups for meld in _melds_among(group | jokers, deck)]
    # One card and two aces of coins may be found both by its rank and by its suit.
    return list(dict.fromkeys(melds))


def _kindred(naturals: CardSet, jokers: int) -> Iterator[CardSet]:
    """The cards of each rank and of each suit that may hold a meld, with so many jokers."""
    held = faces(naturals)
    ranks, neighbours = ranks_of(naturals), held
    if jokers < 2:
        coins, cups, swords, clubs = (held >> SUIT_WIDTH * suit for suit in range(len(SUITS)))
        in_two_suits = coins & cups | swords & clubs | (coins | cups) & (swords | clubs)
        ranks &= in_two_suits | ranks_of(doubled(naturals))
        neighbours &= held >> 1 | held >> 2 if jokers else held >> 1 & held >> 2
    for rank in single_cards(ranks):
        group = naturals & with_twins(rank * ONE_RANK)
        if group.bit_count() + jokers >= SMALLEST_MELD:
            yield group
    while neighbours:
        suit = ONE_SUIT << (neighbours.bit_length() - 1) // SUIT_WIDTH * SUIT_WIDTH
        yield naturals & with_twins(suit)
        neighbours &= ~suit


@lru_cache(maxsize=20_000)
def _melds_among(cards: CardSet, deck: Deck) -> tuple[CardSet, ...]:
    singles = single_cards(cards)
    sizes = range(SMALLEST_MELD, len(singles) + 1)
    groups = (sum(group) for size in sizes for group in combinations(singles, size))
    return tuple(group for group in groups if is_meld(group, deck))


# The next two caches fill as hands are met, and are bounded by the patterns of a rank or a suit.
@cache
def _sets(cards: CardSet, largest: int) -> tuple[CardSet, ...]:
    """The sets among cards of one rank and, perhaps, the joker."""
    sizes = range(SMALLEST_MELD, largest + 1)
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
