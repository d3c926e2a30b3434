"""The expert's turns in many rounds at once, so that each network runs once for all of them."""

from typing import Any, NamedTuple

import numpy as np

from games.bots.expert.features.clues import CLUES, Reading, clues_of
from games.bots.expert.features.groups import hand_of
from games.bots.expert.features.instinct import is_worth_taking
from games.bots.expert.features.memory import CLOSE, recall
from games.bots.expert.features.position import may_restock
from games.bots.expert.features.rows import WIDTH, Option, options_of, rows_of
from games.bots.expert.model import Model
from games.bots.expert.network import Array
from games.bots.expert.reading import read, unpacked
from games.engine.rules import HAND_SIZE
from scripts.tune_expert.simulator.casual import allowed_close, play_casually
from scripts.tune_expert.simulator.compiling import compiled, copy_into
from scripts.tune_expert.simulator.rounds import NOBODY, draw, sight_of
from scripts.tune_expert.simulator.scoring import CHINCHON, NO_CLOSE
from scripts.tune_expert.simulator.truths import FITS, WANTED, truths_of

MOST_OPTIONS = HAND_SIZE + 3
OPTION = np.dtype([(name, "i8") for name in Option._fields])
READING = np.dtype([(name, "f4", 64) for name in Reading._fields])


class Peeking(Model):
    """Is told which cards the next player can meld or close with, and which can be laid off."""


class Thoughts(NamedTuple):
    """The options of all the rounds, one after the other."""

    clues: Array
    starts: Array
    options: Array
    rows: Array
    values: Array


@compiled
def play_up_to_a_thought(rounds: Array, packs: Array) -> Array:
    """Returns the rounds in which an expert must think."""
    thinking = []
    for index in range(len(rounds)):
        this = rounds[index]
        while not this.is_over and this.models[this.turn] == NOBODY:
            play_casually(this, packs[this.table])
        if this.is_over:
            continue
        pack, cards = packs[this.table], this.hands[this.turn]
        if this.must_draw and not is_worth_taking(cards[HAND_SIZE], hand_of(cards, pack), pack):
            draw(this, False)
        thinking.append(index)
    return np.array(thinking)


def think(rounds: Array, thinking: Array, packs: Array, stakes: Array, model: Model) -> Thoughts:
    clues, restocks = _gather_clues(rounds, thinking, packs)
    readings = read(clues, restocks, model.reading)
    if isinstance(model, Peeking):
        truths = np.array([truths_of(each, packs[each["table"]]) for each in rounds[thinking]])
        readings[:, WANTED:] = unpacked(truths)[:, WANTED : FITS + 1]
    records = readings.reshape(len(clues), -1).view(READING)[:, 0]
    starts, options, rows = _describe(rounds, thinking, packs, stakes, records)
    return Thoughts(clues, starts, options, rows, model.worth(rows))


@compiled
def _gather_clues(rounds: Array, thinking: Array, packs: Array) -> tuple[Array, Array]:
    clues = np.empty((len(thinking), CLUES), np.int64)
    restocks = np.empty(len(thinking), np.float32)
    for number, index in enumerate(thinking):
        sight, pack = sight_of(rounds[index]), packs[rounds[index].table]
        memory = recall(sight, pack)
        _copy(clues_of(sight, memory, pack), clues[number])
        restocks[number] = may_restock(memory)
    return clues, restocks


@compiled
def _describe(
    rounds: Array, thinking: Array, packs: Array, stakes: Array, readings: Array
) -> tuple[Array, Array, Array]:
    starts, count = np.zeros(len(thinking) + 1, np.int64), 0
    options = np.empty(MOST_OPTIONS * len(thinking), OPTION)
    rows = np.empty((len(options), WIDTH), np.float32)
    for number, index in enumerate(thinking):
        this = rounds[index]
        sight, pack = sight_of(this), packs[this.table]
        hand = hand_of(sight.hand, pack)
        moves = options_of(sight, hand, pack)
        moves = [move for move in moves if this.is_wild or not move.is_ruled_out]
        how = allowed_close(this, hand, pack)
        if how.score != NO_CLOSE:
            score = pack.bonus_with_seven if how.score == CHINCHON else how.score
            moves.append(Option(CLOSE, how.place, score, False))
        at_stake, memory = stakes[this.table, this.turn], recall(sight, pack)
        described = rows_of(moves, sight, hand, memory, readings[number], at_stake, pack)
        for order, move in enumerate(moves):
            option = options[count]
            option.kind, option.place, option.is_ruled_out = (
                move.kind,
                move.place,
                move.is_ruled_out,
            )
            option.score = how.score if move.kind == CLOSE else 0
            _copy(described[order], rows[count])
            count += 1
        starts[number + 1] = count
    return starts, options[:count], rows[:count]


@compiled
def _copy(numbers: Any, row: Array) -> None:
    assert len(numbers) == len(row)
    copy_into(row, numbers)
