"""What all the moves of a turn share."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.expert.features.clues import Reading
from games.bots.expert.features.groups import Hand, long_runs
from games.bots.expert.features.memory import Memory, Trail
from games.bots.expert.features.pack import Chances, Faces, Pack, chance_of, flag, lowest
from games.bots.expert.features.plans import Plans, plans_for

Numbers = tuple[float, ...]

LOWEST_SCORE = -50
TURNS_TO_SETTLE = 3
FEWEST_FOR_A_LONG_RUN = 3


class Stakes(NamedTuple):
    """What the endings of the round are worth, in points."""

    caught_with: Sequence[float]
    """By the points left in hand when a rival closes."""
    closing: Sequence[float]
    """By the closer's score, from `LOWEST_SCORE` up."""
    closing_on_good_hands: float
    closing_on_bad_hands: float
    chinchon: float
    """Of one's own."""
    lost: float
    middle: float
    """The chance of winning that a worth of 0 stands for."""
    scale: float
    """The points that the whole game is worth."""


class Position(NamedTuple):
    hand: Hand
    plans: Plans
    live: Faces
    soon: Chances
    """For each card, to come in the next turn from either pile."""
    long_runs: list[Faces]
    shown: Faces


def position_of(hand: Hand, memory: Memory, shown: Faces, reading: Reading, pack: Pack) -> Position:
    draws, offers = reading.draws, reading.offers
    live = memory.unseen[0] | (memory.pile if may_restock(memory) else 0)
    soon = [draws[place] + 0.8 * offers[place] for place in range(len(draws))]
    runs = long_runs(hand.faces[hand.every], FEWEST_FOR_A_LONG_RUN, pack)
    return Position(hand, plans_for(hand, draws, live, pack), live, soon, runs, shown)


def may_restock(memory: Memory) -> float:
    """From 0 while the stock lasts, to 1 when the next draw is from the shuffled pile."""
    return max(0.0, 1 - memory.stock_size / (1.5 * (len(memory.rivals) + 1)))


def worth_of_closing(score: int, stakes: Stakes) -> float:
    return stakes.closing[score - LOWEST_SCORE]


def describe_table(memory: Memory, reading: Reading, stakes: Stakes, pack: Pack) -> Numbers:
    return (
        *_next_player(memory, reading, pack),
        *_other_players(memory, pack),
        *_stock(memory, reading, pack),
        *_rules(pack),
        *_stakes(stakes, pack),
    )


def _progress(trail: Trail) -> float:
    """From 0 for a hand as it was dealt, toward 1 for one that has long been improved."""
    return trail.turns / (trail.turns + TURNS_TO_SETTLE)


def _may_close(trail: Trail, pack: Pack) -> bool:
    return trail.turns > 0 or pack.close_in_first_turn > 0


def _cheapness(card: Faces, pack: Pack) -> float:
    return max(10 - pack.points[lowest(card)], 0) / 5 if card else 0.0


def _next_player(memory: Memory, reading: Reading, pack: Pack) -> Numbers:
    trail, closes, melds, fits = memory.rivals[0], 0.0, 0.0, 0.0
    for place, chance in enumerate(reading.draws):
        closes += chance * reading.closes[place]
        melds += chance * reading.wanted[place]
        fits += chance * reading.fits[place]
    shown = trail.shown.bit_count()
    return (
        *(10 * closes, 5 * melds, 5 * fits, _progress(trail)),
        *(flag(shown > 0), flag(shown > 1), flag(shown > 2), flag(trail.shown & pack.joker)),
        *(_cheapness(trail.last, pack), _cheapness(trail.before, pack)),
        min(trail.turns_since_taking, 6) / 6,
        flag(not _may_close(trail, pack)),
    )


def _other_players(memory: Memory, pack: Pack) -> Numbers:
    rivals, shown, twice, cheap, may_close = len(memory.rivals), 0, 0, 0.0, 0
    for trail in memory.rivals[1:]:
        shown += trail.shown.bit_count()
        twice += trail.shown.bit_count() > 1
        cheap += _cheapness(trail.last, pack)
        may_close += _may_close(trail, pack)
    return (
        *(shown / 3, twice / 2, cheap / 3, may_close / 4),
        *(flag(rivals > 1), flag(rivals > 2), (rivals - 1) / 4),
        _progress(memory.own),
        flag(not _may_close(memory.own, pack)),
    )


def _stock(memory: Memory, reading: Reading, pack: Pack) -> Numbers:
    once, twice = memory.unseen
    closers = pack.worth_at_most[pack.close_at_most]
    return (
        20 * min(chance_of(pack.joker, reading.draws), 0.15),
        ((once & pack.joker).bit_count() + (twice & pack.joker).bit_count()) / 2,
        3 * chance_of(closers, reading.draws),
        3 * chance_of(closers, reading.offers),
        memory.stock_size / 40,
        may_restock(memory),
    )


def _rules(pack: Pack) -> Numbers:
    return (
        *(flag(pack.ranks > 10), flag(pack.decks > 1), pack.jokers / 2),
        *((pack.close_at_most - 3) / 2, flag(pack.most_left > 1), flag(pack.most_jokers == 1)),
        *(flag(pack.bonus_with_cards_left), flag(pack.fewest_to_lay_off == 1)),
    )


def _stakes(stakes: Stakes, pack: Pack) -> Numbers:
    usual, caught = worth_of_closing(pack.bonus_with_cards_left + 2, stakes), stakes.caught_with
    return (
        usual / 20,
        (usual - worth_of_closing(pack.bonus_with_cards_left + pack.close_at_most, stakes)) / 10,
        (worth_of_closing(pack.bonus_with_seven, stakes) - usual) / 10,
        (worth_of_closing(pack.joker_run_points, stakes) - usual) / 30,
        *((stakes.closing_on_good_hands - usual) / 20, (stakes.closing_on_bad_hands - usual) / 20),
        *(stakes.chinchon / 200, stakes.lost / 200),
        *(caught[2] / 25, caught[7] / 25, caught[14] / 25, caught[24] / 40, caught[40] / 60),
    )
