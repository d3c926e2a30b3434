"""A round as a record of an array, and its moves."""

from typing import Any

import numpy as np

from games.bots.expert.features.groups import hand_of
from games.bots.expert.features.memory import DISCARD, NO_CARD, STOCK, TAKE, Sight
from games.bots.expert.features.pack import Pack, Place
from games.engine.rules import HAND_SIZE, SEAT_COUNTS, STANDARD
from scripts.tune_expert.simulator.compiling import compiled
from scripts.tune_expert.simulator.scoring import (
    CHINCHON,
    Close,
    best_close,
    layouts_of,
    points_left,
)

SEATS = max(SEAT_COUNTS)
MOST_CARDS = 100
# The site's cap grows with the table. No round that is played to win comes near either.
MOST_TURNS = STANDARD.turns_in_a_round
NOBODY = -1

ROUND = np.dtype(
    [
        *((name, "i8") for name in ("table", "seats", "turn", "seed", "steps", "chinchon_by")),
        *((name, "i8") for name in ("stock_size", "pile_size", "first_discard")),
        *((name, "?") for name in ("is_over", "must_draw", "is_branch", "is_wild")),
        ("hands", "i8", (SEATS, HAND_SIZE + 1)),
        # Both are drawn from the end.
        *((name, "i1", MOST_CARDS) for name in ("stock", "pile")),
        ("log", "i1", (2 * MOST_TURNS, 3)),
        ("points", "i8", SEATS),
        # By seat, the number of the model that plays it, or `NOBODY` for a casual player.
        ("models", "i8", SEATS),
        ("habits", "f8", (SEATS, 3)),
        ("is_pupil", "i1", SEATS),
        # By seat, the trial that its next turn or the round's end will settle.
        ("awaited", "i8", SEATS),
        ("awaited_draw", "i8"),
    ],
    align=True,
)
Round = Any


@compiled
def luck(this: Round, purpose: int) -> float:
    """From 0 up to 1, by SplitMix64. Each branch of a round has the same luck in the same turn."""
    word = np.uint64(this.seed + 4096 * this.steps + purpose) * np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float(word >> np.uint64(11)) / 2.0**53


@compiled
def deal(this: Round, cards: list[Place]) -> None:
    for index in range(HAND_SIZE * this.seats):
        this.hands[index // HAND_SIZE, index % HAND_SIZE] = cards.pop()
    this.pile[0] = this.first_discard = cards.pop()
    for index, place in enumerate(cards):
        this.stock[index] = place
    this.stock_size, this.pile_size, this.steps = len(cards), 1, 0
    this.is_over, this.must_draw, this.chinchon_by = False, True, NOBODY
    this.hands[this.turn, HAND_SIZE] = this.first_discard


@compiled
def sight_of(this: Round) -> Sight:
    rivals = [(this.turn + step) % this.seats for step in range(1, this.seats)]
    hand, log = this.hands[this.turn], this.log[: this.steps]
    return Sight(hand, this.must_draw, this.turn, rivals, this.seats, this.first_discard, log)


@compiled
def draw(this: Round, takes: bool) -> None:
    _note(this, TAKE if takes else STOCK, this.pile[this.pile_size - 1])
    this.must_draw = False
    if takes:
        this.pile_size -= 1
        # The stock's top card goes to the bottom. That changes no odds, and keeps a branch in
        # which a card was taken drawing the same cards as one in which it was not.
        stock = this.stock[: this.stock_size]
        stock[:] = np.roll(stock, 1)
        return
    if not this.stock_size:
        _restock(this)
    this.stock_size -= 1
    this.hands[this.turn, HAND_SIZE] = this.stock[this.stock_size]


@compiled
def _restock(this: Round) -> None:
    cards = this.pile[: this.pile_size - 1]
    order = np.array([luck(this, 100 + place) for place in cards]).argsort()
    this.stock[: len(cards)] = cards[order]
    this.pile[0], this.stock_size, this.pile_size = this.pile[len(cards)], len(cards), 1


@compiled
def end_turn(this: Round, closes: bool, place: Place, pack: Pack) -> None:
    if closes:
        close(this, best_close(hand_of(this.hands[this.turn], pack), pack, place), pack)
    else:
        discard(this, place, pack)


@compiled
def discard(this: Round, place: Place, pack: Pack) -> None:
    hand = this.hands[this.turn]
    for slot in range(HAND_SIZE):
        if hand[slot] == place:
            hand[slot] = hand[HAND_SIZE]
            break
    _note(this, DISCARD, place)
    this.pile[this.pile_size] = place
    this.pile_size += 1
    if this.steps == len(this.log):
        own = hand_of(hand[:HAND_SIZE], pack)
        layouts = layouts_of(own, pack)
        points = min([own.cost[layout.left] for layout in layouts])
        close(this, Close(points, NO_CARD, layouts[0]), pack)
        return
    this.turn, this.must_draw = (this.turn + 1) % this.seats, True
    this.hands[this.turn, HAND_SIZE] = place


@compiled
def close(this: Round, how: Close, pack: Pack) -> None:
    others = (this.turn + np.arange(1, this.seats)) % this.seats
    for index, points in enumerate(points_left(this.hands[others, :HAND_SIZE], how.layout, pack)):
        this.points[others[index]] = points
    this.points[this.turn] = pack.bonus_with_seven if how.score == CHINCHON else how.score
    this.is_over, this.chinchon_by = True, this.turn if how.score == CHINCHON else NOBODY


@compiled
def _note(this: Round, kind: int, place: Place) -> None:
    step = this.log[this.steps]
    step[0], step[1], step[2] = this.turn, kind, place
    this.steps += 1
