"""What hints at where each card is. A clue is a set of cards: all or none, if about the table."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.expert.features.memory import Memory, Sight, Trail
from games.bots.expert.features.pack import (
    Chances,
    Faces,
    Pack,
    in_suit_at,
    lowest,
    same_rank,
)
from games.engine.cards import ONE_RANK, ONE_SUIT, SUIT_WIDTH

CLUES = 80
# The places of the clues from which cards are counted.
UNSEEN, UNSEEN_TWICE, IN_THE_PILE = range(3)

Clues = tuple[Faces, ...]


class Reading(NamedTuple):
    """What the reading network makes of the clues."""

    draws: Chances
    """To be the next card from the stock."""
    offers: Chances
    """To be the top discard in this seat's next turn."""
    wanted: Chances
    """That the next player can meld it."""
    closes: Chances
    """That the next player can close with it."""
    fits: Chances
    """That it can be laid off on a rival's meld."""


def clues_of(sight: Sight, memory: Memory, pack: Pack) -> Clues:
    held, cheap = 0, pack.worth_at_most
    for place in sight.hand:
        held |= 1 << place
    outer = (1 | 1 << pack.ranks - 1) * ONE_RANK
    receiver, feeder = memory.rivals[0], memory.rivals[-1]
    return (
        *(memory.unseen[0], memory.unseen[1], memory.pile, held, memory.restocked, pack.joker),
        *(cheap[pack.close_at_most], cheap[2], cheap[4], cheap[6], cheap[9]),
        *(outer, in_suit_at(1, outer, pack)),
        *_discards(receiver, pack),
        *_takings(receiver, memory.unseen[0], pack),
        *_possible_pairs(receiver, memory, pack),
        *_near(feeder.shown, pack),
        *_near(feeder.discarded, pack),
        _dearer_than(feeder.last, pack),
        *_between(memory.rivals[1:-1], pack),
        *_progress(receiver, pack),
        *_table(memory, pack),
    )


def _near(cards: Faces, pack: Pack) -> Clues:
    return same_rank(cards, pack), in_suit_at(1, cards, pack), in_suit_at(2, cards, pack)


def _dearer_than(card: Faces, pack: Pack) -> Faces:
    return ~pack.worth_at_most[pack.points[lowest(card)]] & pack.cards if card else 0


def _discards(trail: Trail, pack: Pack) -> Clues:
    return (
        *_near(trail.last, pack),
        *_near(trail.before, pack),
        *_near(trail.discarded & ~trail.last & ~trail.before, pack),
        *_near(trail.passed, pack),
        _dearer_than(trail.last, pack),
        _dearer_than(trail.before, pack),
        trail.discarded | trail.passed,
    )


def _takings(trail: Trail, unseen: Faces, pack: Pack) -> Clues:
    """A card is taken for a set or for a run, and what is gone often tells which."""
    shown = trail.shown & ~pack.joker
    possible = (unseen | shown) & ~pack.joker
    for_a_run = shown & ~_with_three_of_a_rank(possible)
    for_a_set = shown & ~_in_a_run(possible)
    return (
        *_near(shown, pack),
        in_suit_at(3, shown, pack),
        in_suit_at(1, for_a_run, pack),
        in_suit_at(2, for_a_run, pack),
        same_rank(for_a_set, pack),
        _in_a_run(shown) | _with_two_of_a_rank(shown),
        _in_a_run(possible) & (in_suit_at(1, shown, pack) | in_suit_at(2, shown, pack)),
    )


def _possible_pairs(trail: Trail, memory: Memory, pack: Pack) -> Clues:
    """The cards for which the player may hold a pair, and those for which that is likelier."""
    possible = (memory.unseen[0] | trail.shown) & ~pack.joker
    refused = trail.discarded | trail.passed
    likely = possible & ~same_rank(refused, pack) & ~in_suit_at(1, refused, pack)
    return (
        _with_two_of_a_rank(possible),
        _with_three_of_a_rank(possible),
        possible >> 1 & possible >> 2,
        possible >> 1 & possible << 1,
        possible << 1 & possible << 2 & pack.cards,
        _in_a_run(likely) & pack.cards,
    )


def _in_a_run(cards: Faces) -> Faces:
    """The places that make a run of three with two of the cards."""
    return cards >> 1 & (cards >> 2 | cards << 1) | cards << 1 & cards << 2


def _suits(cards: Faces) -> tuple[int, int, int, int]:
    width, suit = SUIT_WIDTH, ONE_SUIT
    return cards & suit, cards >> width & suit, cards >> 2 * width & suit, cards >> 3 * width


def _with_two_of_a_rank(cards: Faces) -> Faces:
    coins, cups, swords, clubs = _suits(cards)
    return (coins & cups | swords & clubs | (coins | cups) & (swords | clubs)) * ONE_RANK


def _with_three_of_a_rank(cards: Faces) -> Faces:
    coins, cups, swords, clubs = _suits(cards)
    return (coins & cups & (swords | clubs) | swords & clubs & (coins | cups)) * ONE_RANK


def _between(trails: Sequence[Trail], pack: Pack) -> Clues:
    shown = discarded = 0
    for trail in trails:
        shown, discarded = shown | trail.shown, discarded | trail.discarded
    return (*_near(shown, pack), same_rank(discarded, pack), in_suit_at(1, discarded, pack))


def _progress(trail: Trail, pack: Pack) -> Clues:
    every, turns, shown = pack.cards, trail.turns, trail.shown.bit_count()
    latest = (trail.last | trail.before) & pack.cards
    return (
        *(every * (turns > 0), every * (turns > 1), every * (turns > 2)),
        *(every * (turns > 4), every * (turns > 7)),
        *(every * (shown > 0), every * (shown > 1), every * (shown > 2)),
        every * (latest & pack.worth_at_most[3] != 0),
        every * (latest & pack.worth_at_most[6] != 0),
        every * (trail.turns_since_taking > 1),
    )


def _table(memory: Memory, pack: Pack) -> Clues:
    every, rivals = pack.cards, len(memory.rivals)
    unseen = memory.unseen[0].bit_count() + memory.unseen[1].bit_count()
    return (
        *(every * (rivals > 1), every * (rivals > 2), every * (rivals > 4)),
        *(every * (pack.decks > 1), every * (pack.ranks > 10), every * (pack.most_left > 1)),
        every * (pack.close_at_most > 3),
        every * (memory.unseen[0] & pack.joker != 0),
        every * (pack.jokers > 1),
        every * (memory.stock_size > 0.3 * unseen),
        every * (memory.stock_size > 0.5 * unseen),
        every * (memory.stock_size > 0.65 * unseen),
        every * (memory.restocked != 0),
        every * (memory.rivals[-1].shown & pack.joker != 0),
    )
