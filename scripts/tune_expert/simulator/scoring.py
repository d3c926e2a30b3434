"""Closing, and scoring the hands. Cards are laid off one by one, each on the first meld it fits."""

from typing import NamedTuple

from games.bots.expert.features.groups import Group, Hand, Slots, hand_of, is_meld, joined
from games.bots.expert.features.memory import NO_CARD
from games.bots.expert.features.pack import Pack, Place
from games.bots.expert.network import Array
from games.engine.rules import HAND_SIZE
from scripts.tune_expert.simulator.compiling import compiled

CHINCHON = -1000
"""As a score, it is better than any other."""
NO_CLOSE = 1000


class Layout(NamedTuple):
    left: Slots
    first: Group
    second: Group
    """A meld that is not there has no cards."""


class Close(NamedTuple):
    score: int
    place: Place
    layout: Layout


@compiled
def layouts_of(hand: Hand, pack: Pack) -> list[Layout]:
    none = Group(0, 0, 0, 0, 0, False)
    melds = [group for group in hand.groups if is_meld(group, pack)]
    layouts = [Layout(hand.every, none, none)]
    for index, meld in enumerate(melds):
        layouts.append(Layout(hand.every ^ meld.slots, meld, none))
        for other in melds[:index]:
            if not meld.slots & other.slots:
                layouts.append(Layout(hand.every ^ meld.slots ^ other.slots, meld, other))
    return layouts


@compiled
def best_close(hand: Hand, pack: Pack, place: Place) -> Close:
    """Of eight cards, with this one. `NO_CARD` stands for any."""
    layouts = layouts_of(hand, pack)
    best = Close(NO_CLOSE, NO_CARD, layouts[0])
    for layout in layouts:
        for slot in range(len(hand.places) if layout.left.bit_count() <= pack.most_left + 1 else 0):
            kept = Layout(layout.left ^ 1 << slot, layout.first, layout.second)
            jokers = (hand.jokers & ~(1 << slot)).bit_count()
            may = hand.cost[kept.left] <= pack.close_at_most and jokers <= pack.most_jokers
            is_spare = layout.left >> slot & 1 and place in (NO_CARD, hand.places[slot])
            if is_spare and may and _score(kept, hand, pack) < best.score:
                best = Close(_score(kept, hand, pack), hand.places[slot], kept)
    return best


@compiled
def _score(layout: Layout, hand: Hand, pack: Pack) -> int:
    meld = layout.first
    if layout.left:
        return pack.bonus_with_cards_left + hand.cost[layout.left]
    if meld.size < HAND_SIZE or meld.is_set:
        return pack.bonus_with_seven
    is_from_the_ace = meld.naturals.bit_length() <= HAND_SIZE
    standing_in = meld.jokers - (is_from_the_ace and hand.faces[meld.slots] & pack.joker & 1 > 0)
    if standing_in:
        return pack.joker_run_points if standing_in == 1 else pack.jokers_run_points
    return CHINCHON


@compiled
def best_layout(hand: Hand, pack: Pack) -> Layout:
    layouts = layouts_of(hand, pack)
    best = layouts[0]
    for layout in layouts:
        best = layout if hand.cost[layout.left] < hand.cost[best.left] else best
    return best


@compiled
def fits(place: Place, meld: Group, pack: Pack) -> bool:
    is_kin = meld.size > 0 and (meld.kin | pack.joker) >> place & 1 > 0
    return is_kin and is_meld(joined(meld, place, 0, pack), pack)


@compiled
def points_left(hands: Array, closers: Layout, pack: Pack) -> list[int]:
    """For the other players' hands, in turn order. Nobody closed if the layout has no meld."""
    table, may_lay_off = [closers.first, closers.second], closers.first.size > 0 < closers.left
    held = [hand_of(cards, pack) for cards in hands]
    lefts, laying_off = [0] * len(held), [False] * len(held)
    for index, hand in enumerate(held):
        best = best_layout(hand, pack)
        laying_off[index] = may_lay_off and best.left.bit_count() >= pack.fewest_to_lay_off
        lefts[index] = best.left
        if laying_off[index]:
            best = _best_for_laying_off(hand, table, pack)
            lefts[index] = _lay_off(best.left, hand, table, pack)
        table.append(best.first)
        table.append(best.second)
    for index, hand in enumerate(held):
        if laying_off[index]:
            others = table[: 2 * index + 2] + table[2 * index + 4 :]
            lefts[index] = _lay_off(lefts[index], hand, others, pack)
    return [hand.cost[lefts[index]] for index, hand in enumerate(held)]


@compiled
def _best_for_laying_off(hand: Hand, table: list[Group], pack: Pack) -> Layout:
    layouts = layouts_of(hand, pack)
    points = [hand.cost[_lay_off(layout.left, hand, table[:], pack)] for layout in layouts]
    return layouts[points.index(min(points))]


@compiled
def _lay_off(left: Slots, hand: Hand, table: list[Group], pack: Pack) -> Slots:
    before = 0
    while left != before:
        before = left
        for slot, place in enumerate(hand.places):
            for index, meld in enumerate(table):
                if left >> slot & 1 and fits(place, meld, pack):
                    table[index], left = joined(meld, place, 0, pack), left ^ 1 << slot
    return left
