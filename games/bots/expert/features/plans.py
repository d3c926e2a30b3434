"""The ways in which eight cards can grow into melds and closes, one to three draws ahead.

Each way names the cards that it keeps, so one search serves every discard.
"""

from typing import NamedTuple

from games.bots.expert.features.groups import Hand, Slots, outs_of, pools_of
from games.bots.expert.features.pack import PLACES, Chances, Faces, Pack, chance_of, lowest
from games.engine.rules import HAND_SIZE


class Way(NamedTuple):
    kept: Slots
    outs: Faces
    """The draws that complete them."""
    chance: float


class TwoAway(NamedTuple):
    fives: list[Slots]
    firsts: list[Faces]
    seconds: list[Faces]
    """For each five and each place of a first draw, the second draws with which they close."""


class Plans(NamedTuple):
    near: list[Way]
    """The groups that one draw makes melds of."""
    melding: list[Way]
    """With one draw, all the cards kept are in melds."""
    one_away: list[Way]
    two_away: TwoAway
    three_away: list[Way]
    """Four cards, with the chance of three draws with which they close."""
    promise: list[float]
    """For each card, the chance of two draws that meld with it."""


def plans_for(hand: Hand, draws: Chances, live: Faces, pack: Pack) -> Plans:
    near = []
    for group in hand.groups:
        outs = outs_of(group, pack) & live
        if outs:
            near.append(Way(group.slots, outs, chance_of(outs, draws)))
    # Numba takes the type of an empty list from the list that it was cut from.
    melding = near[:0]
    for laid in hand.laid:
        for kept, outs, chance in near:
            if not kept & laid:
                melding.append(Way(kept | laid, outs, chance))
    none = hand.laid[:0]
    two_away = TwoAway(none, none[:], none[:])
    plans = Plans(near, melding, near[:0], two_away, near[:0], [0.0] * len(hand.places))
    leftovers = _leftovers(hand, draws, live, pack)
    # The jokers of which a closer may keep only one.
    rationed = hand.jokers if pack.most_jokers == 1 else 0
    _build_on_melds(plans, hand.laid, leftovers, rationed, pack)
    _build_on_two_near_melds(plans, leftovers, rationed, pack)
    _build_on_far_melds(plans, hand, leftovers, rationed, draws, live, pack)
    return plans


def _leftovers(hand: Hand, draws: Chances, live: Faces, pack: Pack) -> list[Way]:
    """Cheap cards that could be left at a close, and the draws that could be left beside them."""
    groups, cost, ways = [0], hand.cost, []
    for slot in range(len(hand.places)):
        for index in range(len(groups) if cost[1 << slot] <= pack.close_at_most else 0):
            slots = groups[index] | 1 << slot
            if cost[slots] <= pack.close_at_most and slots.bit_count() <= pack.most_left:
                groups.append(slots)
    for slots in groups:
        has_room = slots.bit_count() < pack.most_left
        closers = live & pack.worth_at_most[pack.close_at_most - cost[slots]] if has_room else 0
        ways.append(Way(slots, closers, chance_of(closers, draws)))
    return ways


def _allowed(outs: Faces, rationed: Slots, pack: Pack) -> Faces:
    """The draws that leave the hand few enough jokers, if it keeps these."""
    return 0 if rationed & rationed - 1 else outs & ~pack.joker if rationed else outs


def _build_on_melds(
    plans: Plans, laid: list[Slots], leftovers: list[Way], rationed: Slots, pack: Pack
) -> None:
    _, melding, one_away, two_away, _, _ = plans
    for left, closers, chance in leftovers:
        melded = HAND_SIZE - 1 - left.bit_count()
        for kept in laid:
            if kept.bit_count() == melded and not kept & left:
                one_away.append(Way(kept | left, _allowed(closers, kept & rationed, pack), chance))
        for kept, outs, odds in melding:
            if kept & left:
                continue
            if kept.bit_count() == melded:
                one_away.append(Way(kept | left, _allowed(outs, kept & rationed, pack), odds))
            elif closers and kept.bit_count() == melded - 1:
                _add_two_away(two_away, kept | left, _allowed(outs, kept & rationed, pack), closers)


def _build_on_two_near_melds(
    plans: Plans, leftovers: list[Way], rationed: Slots, pack: Pack
) -> None:
    near, _, _, two_away, three_away, _ = plans
    for index, one in enumerate(near):
        for earlier in range(index):
            other = near[earlier]
            kept = one.kept | other.kept
            held = kept & rationed
            if one.kept & other.kept or kept.bit_count() > HAND_SIZE - 2 or held & held - 1:
                continue
            for left, closers, chance in leftovers:
                lacking = 0 if kept & left else HAND_SIZE - (kept | left).bit_count()
                if lacking == 2:
                    firsts, seconds = (
                        _allowed(one.outs, held, pack),
                        _allowed(other.outs, held, pack),
                    )
                    _add_two_away(two_away, kept | left, firsts, seconds)
                elif lacking == 3 and closers:
                    three_away.append(Way(kept | left, 0, one.chance * other.chance * chance))


def _build_on_far_melds(
    plans: Plans,
    hand: Hand,
    leftovers: list[Way],
    rationed: Slots,
    draws: Chances,
    live: Faces,
    pack: Pack,
) -> None:
    near, _, _, two_away, three_away, promise = plans
    for group in hand.groups:
        usable = _allowed(live, group.slots & rationed, pack)
        pools, chance = [pool & usable for pool in pools_of(group, pack)], 0.0
        for pool in pools:
            if pool & pool - 1:
                chance += chance_of(pool, draws) ** 2 * (1 - 1 / pool.bit_count()) / 2
        if group.size == 1:
            promise[lowest(group.slots)] = chance
        for laid in hand.laid:
            if chance and not group.slots & laid and group.size + laid.bit_count() < HAND_SIZE - 1:
                far = Way(
                    group.slots | laid,
                    _allowed(live, (group.slots | laid) & rationed, pack),
                    chance,
                )
                _add_far(two_away, three_away, far, pools, leftovers)
        if group.size <= 2:
            _add_beside_a_near_meld(three_away, Way(group.slots, 0, chance), near, leftovers)


def _add_far(
    two_away: TwoAway, three_away: list[Way], far: Way, pools: list[Faces], leftovers: list[Way]
) -> None:
    for left, closers, chance in leftovers:
        lacking = 0 if far.kept & left else HAND_SIZE - (far.kept | left).bit_count()
        if lacking == 2:
            for pool in pools:
                _add_two_away(two_away, far.kept | left, pool & far.outs, pool & far.outs)
        elif lacking == 3 and closers and far.outs:
            three_away.append(Way(far.kept | left, 0, far.chance * chance))


def _add_beside_a_near_meld(
    three_away: list[Way], far: Way, near: list[Way], leftovers: list[Way]
) -> None:
    for kept, _, chance in near:
        lacking = 0 if kept & far.kept else HAND_SIZE - (kept | far.kept).bit_count()
        for index in range(len(leftovers) if lacking > 3 else int(lacking == 3)):
            left = leftovers[index].kept
            if left.bit_count() == lacking - 3 and not left & (kept | far.kept):
                three_away.append(Way(kept | far.kept | left, 0, far.chance * chance))


def _add_two_away(ways: TwoAway, five: Slots, some: Faces, others: Faces) -> None:
    """One of `some` and one of `others`, in either order."""
    fives, firsts, seconds = ways
    if not some or not others:
        return
    if five not in fives:
        fives.append(five)
        firsts.append(0)
        seconds.extend([0] * PLACES)
    row, cards = fives.index(five), some | others
    firsts[row] |= cards
    while cards:
        card = cards & -cards
        cards ^= card
        after = (others if card & some else 0) | (some if card & others else 0)
        seconds[row * PLACES + card.bit_length() - 1] |= after & ~card
