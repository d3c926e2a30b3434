"""The groups of a hand's cards that are melds, or may become melds."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.expert.features.pack import (
    FIRST_PRINTED_JOKER,
    Faces,
    Pack,
    Place,
    lowest,
    same_rank,
    same_suit,
)
from games.engine.cards import ONE_RANK, SUIT_WIDTH, SUITS
from games.engine.melds import FEWEST_AS_THEMSELVES, SMALLEST_MELD
from games.engine.rules import HAND_SIZE

SUIT_COUNT = len(SUITS)

Slots = int
"""Some cards of a hand, with one bit for each position in it."""


class Group(NamedTuple):
    slots: Slots
    size: int
    jokers: int
    naturals: Faces
    kin: Faces
    """The natural cards that can still join: those of its rank, of its suit, or both."""
    is_set: bool
    """Whether all of its natural cards, of which there are several, have one rank."""


class Hand(NamedTuple):
    """The dearest card is first, so the order in which the cards came changes nothing."""

    places: list[Place]
    every: Slots
    jokers: Slots
    cost: list[int]
    """The points of any slots."""
    faces: list[Faces]
    """And their cards."""
    groups: list[Group]
    laid: list[Slots]
    """The cards that can be in melds together. The first is none."""


def hand_of(cards: Sequence[Place], pack: Pack) -> Hand:
    order = [-pack.points[place] << 8 | place for place in cards]
    places = [key & 0xFF for key in sorted(order)]
    cost, faces, jokers = [0] * (1 << len(places)), [0] * (1 << len(places)), 0
    for slot, place in enumerate(places):
        jokers |= (pack.joker >> place & 1) << slot
        first, points, card = 1 << slot, pack.points[place], 1 << place
        for others in range(first):
            cost[first + others], faces[first + others] = (
                cost[others] + points,
                faces[others] | card,
            )
    groups = _groups_in(places, pack)
    return Hand(places, len(cost) - 1, jokers, cost, faces, groups, _laid(groups, pack))


def _groups_in(places: list[Place], pack: Pack) -> list[Group]:
    groups = [Group(0, 0, 0, 0, pack.cards & ~pack.joker, False)]
    for slot, place in enumerate(places):
        for index in range(len(groups)):
            if (groups[index].kin | pack.joker) >> place & 1:
                groups.append(joined(groups[index], place, 1 << slot, pack))
    return [group for group in groups if _span(group) <= group.size + 2 and group.naturals]


def _laid(groups: list[Group], pack: Pack) -> list[Slots]:
    melds = [group.slots for group in groups if is_meld(group, pack)]
    laid = [0]
    for index, meld in enumerate(melds):
        laid.append(meld)
        for other in range(index):
            if not meld & melds[other]:
                laid.append(meld | melds[other])
    return laid


def joined(group: Group, place: Place, slot: Slots, pack: Pack) -> Group:
    """With a joker or one of its kin."""
    slots, size, card = group.slots | slot, group.size + 1, 1 << place
    if card & pack.joker:
        return Group(slots, size, group.jokers + 1, group.naturals, group.kin, group.is_set)
    rank, suit = ONE_RANK << place % SUIT_WIDTH, same_suit(place, pack)
    is_set = group.naturals & rank != 0
    kin = rank if is_set else suit & ~card & ~group.naturals if group.naturals else rank | suit
    return Group(slots, size, group.jokers, group.naturals | card, group.kin & kin, is_set)


def is_meld(group: Group, pack: Pack) -> bool:
    size = group.size
    if size < SMALLEST_MELD or size - group.jokers < FEWEST_AS_THEMSELVES:
        return False
    return size <= SUIT_COUNT * pack.decks if group.is_set else _span(group) <= size <= pack.ranks


def outs_of(group: Group, pack: Pack) -> Faces:
    """The cards with one of which the group is a meld."""
    size, naturals = group.size + 1, group.naturals
    if size < SMALLEST_MELD or _span(group) > size:
        return 0
    jokers = pack.joker if size - group.jokers > FEWEST_AS_THEMSELVES else 0
    cards = same_rank(naturals, pack) if size <= SUIT_COUNT * pack.decks else 0
    if group.is_set:
        return cards | jokers if cards else 0
    low, high = lowest(naturals), naturals.bit_length() - 1
    reach = (2 << min(low + size - 1, FIRST_PRINTED_JOKER)) - (1 << max(high - size + 1, 0))
    return group.kin & (cards | reach & same_suit(low, pack)) | jokers


def pools_of(group: Group, pack: Pack) -> list[Faces]:
    """Sets of cards, any two of which make a meld with the group."""
    size, naturals, pools = group.size + 2, group.naturals, []
    if size <= SUIT_COUNT * pack.decks and (group.is_set or group.size - group.jokers == 1):
        pools.append(same_rank(naturals, pack) | pack.joker)
    if not group.is_set:
        low, high = lowest(naturals), naturals.bit_length() - 1
        ace = low - low % SUIT_WIDTH
        for first in range(max(high - size + 1, ace), min(low, ace + pack.ranks - size) + 1):
            pools.append((1 << size) - 1 << first & ~naturals | pack.joker)
    return pools


def _span(group: Group) -> int:
    """The fewest cards of a run that holds its natural cards."""
    if group.is_set or not group.naturals:
        return 0
    return group.naturals.bit_length() - lowest(group.naturals)


def left_of(seven: Slots, hand: Hand) -> Slots:
    """What the best layout leaves. A joker will find a meld, so its points do not count."""
    best, cost, naturals = seven, hand.cost, ~hand.jokers
    for laid in hand.laid:
        left = seven ^ laid
        if not laid & ~seven and (cost[left & naturals], left) < (cost[best & naturals], best):
            best = left
    return best


def slot_of(place: Place, hand: Hand) -> Slots:
    return 1 << hand.places.index(place)


def long_runs(cards: Faces, fewest: int, pack: Pack) -> list[Faces]:
    """The runs of seven that hold so many of the cards."""
    runs = []
    for suit in range(SUIT_COUNT):
        if (cards & same_suit(SUIT_WIDTH * suit, pack)).bit_count() >= fewest:
            for first in range(SUIT_WIDTH * suit, SUIT_WIDTH * suit + pack.ranks - HAND_SIZE + 1):
                run = (1 << HAND_SIZE) - 1 << first
                if (cards & run).bit_count() >= fewest:
                    runs.append(run)
    return runs
