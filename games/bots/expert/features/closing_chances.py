"""Describing in numbers how near seven cards are to a close, and to a run of seven."""

import math

from games.bots.expert.features.clues import Reading
from games.bots.expert.features.groups import Slots
from games.bots.expert.features.pack import PLACES, Chances, Faces, Pack, chance_of, flag, lowest
from games.bots.expert.features.position import Numbers, Position, Stakes, worth_of_closing
from games.engine.rules import HAND_SIZE

# A chance of this size in each turn is about an even bet to come before a rival closes.
EVEN_BET = 0.26


def describe_closing(
    seven: Slots, left: Slots, position: Position, reading: Reading, stakes: Stakes, pack: Pack
) -> Numbers:
    """The chances to close with one draw, to come nearer with one, and to close with three."""
    plans, draws, offers, soon = position.plans, reading.draws, reading.offers, position.soon
    closing = with_seven = 0
    for six, outs, _ in plans.one_away:
        closing |= 0 if six & ~seven else outs
    for six, outs, _ in plans.melding:
        with_seven |= outs if six.bit_count() == HAND_SIZE - 1 and not six & ~seven else 0
    total = best = 0.0
    for four, _, chance in plans.three_away:
        if not four & ~seven:
            total, best = total + chance, max(best, chance)
    closers = position.hand.faces[left] & pack.worth_at_most[pack.close_at_most]
    usual = worth_of_closing(pack.bonus_with_cards_left + 2, stakes)
    bonus = worth_of_closing(pack.bonus_with_seven, stakes) - usual
    points = position.hand.cost[left]
    could_close = left.bit_count() <= pack.most_left and points <= pack.close_at_most
    all_seven = _in_time(with_seven & closing, soon)
    return (
        *(flag(closers), closers.bit_count() / 2),
        flag(could_close),
        *(2 * _in_time(closing, soon), 2 * all_seven, all_seven * bonus / 5),
        *(4 * chance_of(closing, draws), 4 * chance_of(closing, offers)),
        *_coming_nearer(seven, closing, position, reading),
        *(math.log1p(300 * total) / 2, math.log1p(600 * best) / 2),
    )


def _coming_nearer(seven: Slots, closing: Faces, position: Position, reading: Reading) -> Numbers:
    (fives, firsts_of, seconds_of), soon, firsts = position.plans.two_away, position.soon, 0
    rows = [row for row, five in enumerate(fives) if not five & ~seven]
    for row in rows:
        firsts |= firsts_of[row] & ~closing
    now = _in_time(closing, soon)
    drawn = offered = nearer = squared = 0.0
    # Many first draws have the same second draws as the one before.
    known, gain = 0, 0.0
    while firsts:
        first, seconds = lowest(firsts), 0
        firsts &= firsts - 1
        for row in rows:
            seconds |= seconds_of[row * PLACES + first]
        if seconds != known:
            known, gain = seconds, max(_in_time(seconds, soon) - now, 0.0)
        drawn += reading.draws[first] * gain
        offered += reading.offers[first] * gain
        nearer += soon[first] if gain > 0.02 else 0.0
        squared += soon[first] * gain * gain
    return 8 * drawn, 8 * offered, nearer, 5 * squared


def _in_time(outs: Faces, soon: Chances) -> float:
    """Roughly the chance of finding one of the cards before a rival closes."""
    chance = chance_of(outs, soon)
    return chance / (chance + EVEN_BET)


def describe_long_runs(seven: Slots, position: Position, stakes: Stakes, pack: Pack) -> Numbers:
    """The chances of a Chinchón and of a run with jokers, by how many draws they need."""
    held, soon = position.hand.faces[seven], position.soon
    natural, with_jokers = [0.0] * 5, [0.0] * 5
    chinchon = joker_run = 0.0
    wild = (seven & position.hand.jokers).bit_count()
    for run in position.long_runs:
        lacking = run & ~held
        count, chance = lacking.bit_count(), 1.0
        if count < len(natural) and not lacking & ~position.live:
            mean = chance_of(lacking, soon) / max(count, 1)
            # The cards can come in any order, so the first of them is the easiest to find.
            for order in range(count):
                chance *= (order + 1) * mean / ((order + 1) * mean + EVEN_BET / 2)
            natural[count] += chance
            chinchon += chance
        jokers = wild - (run & held & pack.joker).bit_count()
        needed = count - min(jokers, pack.most_jokers)
        if jokers and 0 <= needed < 4 and (lacking & position.live).bit_count() >= needed:
            chance = _in_time(lacking, soon) ** needed
            with_jokers[needed] += chance
            joker_run += chance * worth_of_closing(_run_points(count - needed, pack), stakes)
    return (
        *(min(3 * natural[1], 3.0), min(6 * natural[2], 3.0)),
        *(min(12 * natural[3], 3.0), min(20 * natural[4], 3.0)),
        *(min(chinchon, 1.0) * stakes.chinchon / 40, math.sqrt(chinchon * stakes.chinchon) / 6),
        *(min(with_jokers[0], 1.0), min(2 * with_jokers[1], 3.0)),
        *(min(4 * with_jokers[2], 3.0), min(8 * with_jokers[3], 3.0)),
        min(joker_run / 40, 4.0),
    )


def _run_points(standing_in: int, pack: Pack) -> int:
    return pack.joker_run_points if standing_in < 2 else pack.jokers_run_points
