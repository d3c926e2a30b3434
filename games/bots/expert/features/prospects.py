"""Describing seven cards in numbers: what they cost now, and how soon they may meld.

The factors only bring each number near 1.
"""

from games.bots.expert.features.clues import Reading
from games.bots.expert.features.groups import Hand, Slots
from games.bots.expert.features.pack import Chances, Faces, Pack, chance_of, flag, lowest
from games.bots.expert.features.plans import Way
from games.bots.expert.features.position import Numbers, Position, Stakes
from games.engine.rules import HAND_SIZE

Loose = tuple[Slots, Slots, Slots, Slots, Slots]
"""The dearest natural cards that are in no meld. Where there are fewer, the rest are 0."""


def loose_cards(left: Slots, hand: Hand) -> Loose:
    first = left & ~hand.jokers
    second = first & first - 1
    third = second & second - 1
    fourth = third & third - 1
    fifth = fourth & fourth - 1
    return first & -first, second & -second, third & -third, fourth & -fourth, fifth & -fifth


def describe_points(
    seven: Slots, left: Slots, position: Position, reading: Reading, stakes: Stakes, pack: Pack
) -> Numbers:
    hand, caught = position.hand, stakes.caught_with
    cost, loose = hand.cost, loose_cards(left, hand)
    laid_off, cheapest = 0.0, 0
    for slot, place in enumerate(hand.places):
        if left >> slot & 1:
            laid_off += reading.fits[place] * pack.points[place]
            cheapest = pack.points[place]
    return (
        *(cost[left & ~hand.jokers] / 20, caught[cost[left]] / 30),
        *(laid_off / 5, caught[cost[left] - round(laid_off)] / 30),
        *(cost[loose[0]] / 8, cost[loose[1]] / 8, cost[loose[2]] / 8),
        *(cost[loose[3]] / 8, cost[loose[4]] / 8, cheapest / 8, cost[seven ^ left] / 40),
        *_after_a_draw(seven, left, position, reading, stakes, pack),
    )


def _after_a_draw(
    seven: Slots, left: Slots, position: Position, reading: Reading, stakes: Stakes, pack: Pack
) -> Numbers:
    """The points to be expected after one more turn."""
    cost, caught, draws = position.hand.cost, stakes.caught_with, reading.draws
    now, options = cost[left], [(0, 0)]
    for kept, outs, _ in position.plans.melding:
        rest = seven ^ kept
        if rest and not kept & ~seven and cost[rest & rest - 1] < now:
            options.append((cost[rest & rest - 1], outs))
    options.sort()
    points = worth = offered = 0.0
    others, chance_left = position.live, 1.0
    for after, outs in options:
        if outs & others:
            chance = chance_of(outs & others, draws)
            points, worth = points + chance * after, worth + chance * caught[after]
            offered += chance_of(outs & others, reading.offers) * (now - after)
            others, chance_left = others & ~outs, chance_left - chance
    # A draw that melds nothing takes the place of the dearest card, if it is cheaper.
    kept_anyway = cost[left & left - 1]
    for price in range(1, min(now - kept_anyway, 13)):
        chance = chance_of(others & pack.worth_at_most[price], draws)
        others &= ~pack.worth_at_most[price]
        points += chance * (kept_anyway + price)
        worth += chance * caught[kept_anyway + price]
        chance_left -= chance
    return (points + chance_left * now) / 20, (worth + chance_left * caught[now]) / 30, offered / 3


def describe_melds(left: Slots) -> Numbers:
    melded = HAND_SIZE - left.bit_count()
    return flag(melded > 2), flag(melded > 3), flag(melded > 4), flag(melded > 5), flag(melded > 6)


def describe_jokers(seven: Slots, left: Slots, hand: Hand) -> Numbers:
    held = (seven & hand.jokers).bit_count()
    return flag(held), flag(held > 1), flag(held > 2), flag(left & hand.jokers)


def describe_draws(seven: Slots, left: Slots, position: Position, reading: Reading) -> Numbers:
    """The chances to meld more: in all, and for each card that is in no meld."""
    melded, loose = HAND_SIZE - left.bit_count(), loose_cards(left, position.hand)
    (near, melding, _, _, _, promise), soon = position.plans, position.soon
    more = much_more = six = any_pair = 0
    for kept, outs, _ in melding:
        if not kept & ~seven and kept != seven:
            size = kept.bit_count() + 1
            more |= outs if size > melded else 0
            much_more |= outs if size > melded + 1 else 0
            six |= outs if size >= HAND_SIZE - 1 else 0
    for kept, outs, _ in near:
        any_pair |= 0 if kept & ~seven else outs
    draws, offers = reading.draws, reading.offers
    return (
        *(4 * chance_of(more, draws), 4 * chance_of(more, offers)),
        *(4 * chance_of(much_more, draws), 4 * chance_of(much_more, offers)),
        *(4 * chance_of(six, draws), 4 * chance_of(six, offers)),
        2 * chance_of(any_pair, soon),
        *_card(loose[0], seven, left, near, soon, promise),
        *_card(loose[1], seven, left, near, soon, promise),
        *_card(loose[2], seven, left, near, soon, promise),
        *_card(loose[3], seven, left, near, soon, promise),
        *_card(loose[4], seven, left, near, soon, promise),
    )


def _card(
    card: Slots, seven: Slots, left: Slots, near: list[Way], soon: Chances, promise: list[float]
) -> Numbers:
    """Its chances to meld with other loose cards, with any card held, and with two draws."""
    if not card:
        return 0.0, 0.0, 0.0
    among_loose = among_all = 0
    for kept, outs, _ in near:
        if kept & card and not kept & ~seven:
            among_loose |= 0 if kept & ~left else outs
            among_all |= outs
    loosely = chance_of(among_loose, soon)
    otherwise = chance_of(among_all & ~among_loose, soon)
    return 4 * loosely, 3 * otherwise, 60 * min(promise[lowest(card)], 0.05)


def describe_danger(
    thrown: Faces, seven: Slots, left: Slots, position: Position, reading: Reading, pack: Pack
) -> Numbers:
    """Of the discard, and of the cards that will have to be discarded later."""
    hand, loose = position.hand, loose_cards(left, position.hand)
    first, second = hand.faces[loose[0]], hand.faces[loose[1]]
    later, wanted, closes = hand.faces[left], reading.wanted, reading.closes
    points = pack.points[lowest(thrown)] / 8 if thrown else 0.0
    return (
        *(3 * chance_of(thrown, wanted), 6 * chance_of(thrown, closes), points),
        *(3 * points * chance_of(thrown, wanted), 3 * chance_of(thrown, reading.fits)),
        *(flag(thrown & pack.joker), flag(thrown & pack.worth_at_most[pack.close_at_most])),
        *(3 * chance_of(first, wanted), 6 * chance_of(first, closes)),
        *(3 * chance_of(second, wanted), chance_of(later, wanted), 2 * chance_of(later, closes)),
        (hand.faces[seven] & position.shown).bit_count() / 2,
    )
