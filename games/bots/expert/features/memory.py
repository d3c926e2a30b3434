"""What a seat remembers of the round: where cards went, and what each player did."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.expert.features.pack import Copies, Faces, Pack, Place, with_copy, without
from games.engine.rules import HAND_SIZE

# What a step of the log is. Its place is the card that was passed over, taken or discarded.
STOCK, TAKE, DISCARD, CLOSE = range(4)
NO_CARD = 63


class Sight(NamedTuple):
    """All that the expert is told."""

    hand: Sequence[Place]
    """Before a draw, the top discard is the eighth card."""
    must_draw: bool
    seat: int
    rivals: Sequence[int]
    """In turn order, so the first is offered this seat's discard."""
    dealt_in: int
    first_discard: Place
    log: Sequence[Sequence[int]]
    """Each step's seat, kind and place."""


class Trail(NamedTuple):
    """What one player was seen to do."""

    shown: Faces
    """Taken from the discard pile and still held."""
    shown_twice: Faces
    passed: Faces
    """Left on top of the pile for a draw from the stock."""
    last: Faces
    before: Faces
    discarded: Faces
    turns: int
    turns_since_taking: int


class Memory(NamedTuple):
    own: Trail
    rivals: list[Trail]
    unseen: Copies
    """In the stock or in another hand, and nobody has shown which."""
    pile: Faces
    restocked: Faces
    """The cards of the last new stock that have not been seen again."""
    stock_size: int


def recall(sight: Sight, pack: Pack) -> Memory:
    pile, restocked, stock_size = _follow_the_pile(sight, pack)
    rivals = [trail_of(seat, sight) for seat in sight.rivals]
    unseen, buried = (pack.cards, pack.cards if pack.decks > 1 else 0), 0
    for card in pile:
        unseen, buried = without(unseen, card), buried | card
    for trail in rivals:
        unseen = without(without(unseen, trail.shown), trail.shown_twice)
    for place in sight.hand:
        unseen = without(unseen, 1 << place)
    return Memory(trail_of(sight.seat, sight), rivals, unseen, buried, restocked, stock_size)


def trail_of(player: int, sight: Sight) -> Trail:
    shown = (0, 0)
    passed = last = before = discarded = turns = since_taking = 0
    for step in sight.log:
        if step[0] != player:
            continue
        card = 0 if step[2] == NO_CARD else 1 << step[2]
        if step[1] == STOCK:
            passed, since_taking = passed | card, since_taking + 1
        elif step[1] == TAKE:
            shown, since_taking = with_copy(shown, card), 0
        else:
            shown, before, last = without(shown, card), last, card
            discarded, turns = discarded | card, turns + 1
    return Trail(shown[0], shown[1], passed, last, before, discarded, turns, since_taking)


def _follow_the_pile(sight: Sight, pack: Pack) -> tuple[list[Faces], Faces, int]:
    pile, restocked = [1 << sight.first_discard], 0
    stock_size = pack.size - HAND_SIZE * sight.dealt_in - 1
    for step in sight.log:
        if step[1] == DISCARD:
            pile.append(1 << step[2])
            restocked &= ~pile[-1]
        elif step[1] == TAKE:
            del pile[-1:]
        elif stock_size:
            stock_size -= 1
        else:
            restocked, stock_size = 0, len(pile) - 2
            for card in pile[:-1]:
                restocked |= card
            del pile[:-1]
    if sight.must_draw:
        del pile[-1:]
    return pile, restocked, stock_size
