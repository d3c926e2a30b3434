"""Each move of a turn as a row of numbers for the value network."""

from enum import Enum
from typing import NamedTuple

from games.bots.expert.features.closing_chances import describe_closing, describe_long_runs
from games.bots.expert.features.clues import Reading
from games.bots.expert.features.groups import Hand, left_of, slot_of
from games.bots.expert.features.instinct import spare_cards
from games.bots.expert.features.memory import CLOSE, DISCARD, NO_CARD, STOCK, Memory, Sight
from games.bots.expert.features.pack import Pack, Place, flag
from games.bots.expert.features.position import (
    Numbers,
    Position,
    Stakes,
    describe_table,
    position_of,
    worth_of_closing,
)
from games.bots.expert.features.prospects import (
    describe_danger,
    describe_draws,
    describe_jokers,
    describe_melds,
    describe_points,
)
from games.engine.rules import HAND_SIZE

WIDTH = 135


class Term(Enum):
    """Each is the places of its numbers in a row. The rest describe the move and the table."""

    POINTS = range(14)
    MELDS = range(14, 19)
    JOKER = range(19, 23)
    DRAWS = range(23, 45)
    CLOSING = range(45, 59)
    LONG_RUN = range(59, 70)
    DANGER = range(70, 83)


class Option(NamedTuple):
    kind: int
    """`STOCK`, `DISCARD` or `CLOSE`. Before a draw, the last two follow taking the top discard."""
    place: Place
    """The one of the eight cards that is not kept."""
    score: int
    """Of a close."""
    is_ruled_out: bool


def options_of(sight: Sight, hand: Hand, pack: Pack) -> list[Option]:
    """The draw from the stock and the discards. Closes are for the rules to find."""
    top = sight.hand[HAND_SIZE] if sight.must_draw and len(sight.hand) > HAND_SIZE else NO_CARD
    options = [Option(STOCK, top, 0, False)][: int(sight.must_draw)]
    if len(sight.hand) == HAND_SIZE:
        return options
    held = 0
    for slot, place in enumerate(hand.places):
        # To take a card and throw away it or its twin would change nothing.
        held |= int(place != top) << slot
    spare = spare_cards(hand, pack) & held or held
    for slot, place in enumerate(hand.places):
        if place != top and slot == hand.places.index(place):
            twins = 3 if hand.places.count(place) > 1 else 1
            options.append(Option(DISCARD, place, 0, not spare & twins << slot))
    return options


def rows_of(
    options: list[Option],
    sight: Sight,
    hand: Hand,
    memory: Memory,
    reading: Reading,
    stakes: Stakes,
    pack: Pack,
) -> list[Numbers]:
    taken = 1 << sight.hand[-1] if sight.must_draw and len(sight.hand) > HAND_SIZE else 0
    position = position_of(hand, memory, memory.own.shown | taken, reading, pack)
    table = describe_table(memory, reading, stakes, pack)
    return [(*_describe(option, position, reading, stakes, pack), *table) for option in options]


def _describe(
    option: Option, position: Position, reading: Reading, stakes: Stakes, pack: Pack
) -> Numbers:
    hand, closes = position.hand, option.kind == CLOSE
    seven = hand.every ^ (0 if option.place == NO_CARD else slot_of(option.place, hand))
    left, thrown = left_of(seven, hand), 1 << option.place if option.kind == DISCARD else 0
    return (
        *describe_points(seven, left, position, reading, stakes, pack),
        *describe_melds(left),
        *describe_jokers(seven, left, hand),
        *describe_draws(seven, left, position, reading),
        *describe_closing(seven, left, position, reading, stakes, pack),
        *describe_long_runs(seven, position, stakes, pack),
        *describe_danger(thrown, seven, left, position, reading, pack),
        *(2 * flag(option.kind == STOCK), 2 * flag(closes)),
        *(flag(closes) * worth_of_closing(option.score, stakes) / 20, option.score / 20),
    )
