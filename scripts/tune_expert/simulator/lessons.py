"""Playing the expert's moves, and noting what a few others would have led to.

The moves of a lesson are tried against the same hidden cards, so most of the luck cancels when
they are compared. Each is followed up to the player's next turn, or to the end of the round.
"""

from typing import NamedTuple

import numpy as np

from games.bots.expert.features.clues import CLUES
from games.bots.expert.features.memory import CLOSE, STOCK
from games.bots.expert.features.pack import Pack
from games.bots.expert.features.rows import WIDTH
from games.bots.expert.network import Array
from scripts.tune_expert.simulator.compiling import compiled
from scripts.tune_expert.simulator.rounds import NOBODY, SEATS, Round, draw, end_turn
from scripts.tune_expert.simulator.scoring import CHINCHON
from scripts.tune_expert.simulator.thinking import Thoughts
from scripts.tune_expert.simulator.truths import OFFERS, TRUTHS, truths_of

MOVES_COMPARED = 3
# A move that looks so many points worse is tried e times less often.
CURIOSITY = 3.0
# Of the lessons, those that try any move, and those that also teach reading.
WILD_SHARE, SURVEYED_SHARE = 0.06, 0.1

TRIAL = np.dtype(
    [
        *((name, "i8") for name in ("table", "seat", "chinchon_by")),
        *((name, "?") for name in ("is_used", "goes_on", "has_ended", "is_surveyed")),
        ("worth", "f4"),
        ("points", "i8", SEATS),
        ("clues", "i8", CLUES),
        ("truths", "i8", TRUTHS),
    ],
    align=True,
)


class Notebook(NamedTuple):
    """Each lesson has `MOVES_COMPARED` trials, one after the other."""

    trials: Array
    rows: Array
    """For each trial, its move's row and that of the best move of the next turn."""
    filled: Array
    """The number of trials, as its one element."""


def new_notebook(lessons: int) -> Notebook:
    size = MOVES_COMPARED * lessons
    return Notebook(np.zeros(size, TRIAL), np.zeros((size, 2, WIDTH), np.float32), np.zeros(1, int))


@compiled
def act(rounds: Array, thinking: Array, thoughts: Thoughts, packs: Array, notes: Notebook) -> None:
    options, values = thoughts.options, thoughts.values
    free = [index for index in range(len(rounds)) if _is_free(rounds[index])]
    for number, index in enumerate(thinking):
        this, first, end = rounds[index], thoughts.starts[number], thoughts.starts[number + 1]
        pack, seat = packs[this.table], this.turn
        best = _best(first, end, thoughts)
        learns = this.is_pupil[seat] and notes.filled[0] + 2 * MOVES_COMPARED <= len(notes.trials)
        if this.must_draw:
            draw(this, options[best].kind != STOCK)
            first += 1
        if options[best].kind == STOCK:
            if learns:
                _note_draw(this, thoughts.rows[best], notes)
            continue
        _settle(this, thoughts.rows[best], options[best].score == CHINCHON, notes)
        if this.is_branch and this.is_pupil[seat]:
            this.is_over = True
            continue
        if learns:
            trial = _new_lesson(notes)
            if np.random.random() < SURVEYED_SHARE:
                _survey(this, thoughts.clues[number], trial, pack, notes)
            for other in _others(first, end, best, this.is_wild, values)[: len(free)]:
                trial += 1
                rounds[free[-1]] = this
                branch = rounds[free.pop()]
                _become_a_branch(branch)
                branch.awaited[seat] = _note(trial, this, thoughts.rows[other], notes)
                end_turn(branch, options[other].kind == CLOSE, options[other].place, pack)
            if options[best].score != CHINCHON:
                trial -= trial % MOVES_COMPARED
                this.awaited[seat] = _note(trial, this, thoughts.rows[best], notes)
            this.is_wild = np.random.random() < WILD_SHARE
        end_turn(this, options[best].kind == CLOSE, options[best].place, pack)


@compiled
def note_endings(rounds: Array, notes: Notebook) -> None:
    for index in range(len(rounds)):
        this = rounds[index]
        for seat in range(this.seats if this.is_over else 0):
            if this.awaited[seat] != NOBODY:
                trial, this.awaited[seat] = notes.trials[this.awaited[seat]], NOBODY
                trial.has_ended, trial.chinchon_by = True, this.chinchon_by
                trial.points[:] = this.points


@compiled
def _is_free(this: Round) -> bool:
    return bool(this.is_branch and this.is_over and this.awaited.max() == NOBODY)


@compiled
def _best(first: int, end: int, thoughts: Thoughts) -> int:
    options, values, best = thoughts.options, thoughts.values, end - 1
    if options[best].score == CHINCHON:
        return best
    for index in range(first, end):
        is_better = options[best].is_ruled_out or values[index] > values[best]
        best = index if is_better and not options[index].is_ruled_out else best
    return best


@compiled
def _others(first: int, end: int, best: int, is_wild: bool, values: Array) -> list[int]:
    """Chosen at random, and the better they look the likelier, by Gumbel's trick."""
    keys = [
        (np.random.gumbel(0, CURIOSITY) + (0 if is_wild else values[index]), index)
        for index in range(first, end)
        if index != best
    ]
    return [index for _, index in sorted(keys)[::-1][: MOVES_COMPARED - 1]]


@compiled
def _become_a_branch(branch: Round) -> None:
    branch.is_branch, branch.is_wild = True, False
    branch.awaited[:], branch.is_pupil[:] = NOBODY, False
    branch.is_pupil[branch.turn] = True


@compiled
def _new_lesson(notes: Notebook) -> int:
    """With room after it for a lesson of the draws that follow."""
    notes.filled[0] += 2 * MOVES_COMPARED
    return int(notes.filled[0] - 2 * MOVES_COMPARED)


@compiled
def _note_draw(this: Round, row: Array, notes: Notebook) -> None:
    before = this.awaited[this.turn]
    trial = _new_lesson(notes) if before == NOBODY else before + MOVES_COMPARED
    this.awaited_draw = _note(trial, this, row, notes)


@compiled
def _note(index: int, this: Round, row: Array, notes: Notebook) -> int:
    trial = notes.trials[index]
    trial.is_used, trial.table, trial.seat = True, this.table, this.turn
    notes.rows[index, 0] = row
    return index


@compiled
def _survey(this: Round, clues: Array, index: int, pack: Pack, notes: Notebook) -> None:
    trial = notes.trials[index]
    trial.is_surveyed = True
    trial.clues[:], trial.truths[:] = clues, truths_of(this, pack)


@compiled
def _settle(this: Round, row: Array, has_won: bool, notes: Notebook) -> None:
    """The seat's last discard and its draw are worth as much as the move that it makes now."""
    for index in (this.awaited_draw, this.awaited[this.turn]):
        if index != NOBODY:
            trial, notes.rows[index, 1] = notes.trials[index], row
            trial.goes_on, trial.has_ended, trial.chinchon_by = not has_won, has_won, this.turn
            trial.truths[OFFERS] = 1 << this.log[this.steps - 1, 2]
    this.awaited_draw = this.awaited[this.turn] = NOBODY
