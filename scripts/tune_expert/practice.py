"""A round at each of many tables, and what can be learnt from it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.bots.expert.model import Model
from games.bots.expert.network import Array
from games.bots.expert.stakes import merit, stakes_of
from games.bots.expert.standings import Standings
from games.engine.cards import SUIT_WIDTH
from games.engine.rules import HAND_SIZE
from scripts.tune_expert.simulator.compiling import compiled
from scripts.tune_expert.simulator.lessons import (
    MOVES_COMPARED,
    Notebook,
    act,
    new_notebook,
    note_endings,
)
from scripts.tune_expert.simulator.rounds import NOBODY, ROUND, deal
from scripts.tune_expert.simulator.thinking import play_up_to_a_thought, think
from scripts.tune_expert.tables import Tables, as_records, reseated, seen_from

# The casual rivals' habits lie between these. The yardstick, which keeps no pairs, is not one.
FEWEST_HABITS, MOST_HABITS = (0.0, 2.0, 1.0), (0.2, 6.0, 9.0)
# Of the rivals at a table, so many are experts on average, however large it is.
EXPERT_RIVALS = 0.55
# Fair deals bring a long run too seldom to learn from.
LONG_RUN_SHARE = 0.04
LESSONS_FOR_A_TABLE = 30


class Lessons(NamedTuple):
    """For each lesson, `MOVES_COMPARED` of each."""

    rows: Array
    worths: Array
    """Where the round ended."""
    is_used: Array
    goes_on: Array


class Surveys(NamedTuple):
    clues: Array
    truths: Array


class Results(NamedTuple):
    """The fields of the `Standings` before a round, and then what it brought."""

    room: Array
    is_in: Array
    may_return: Array
    rounds_left: Array
    rules: Array
    points: Array
    chinchons: Array


def practise(
    tables: Tables, model: Model, seed: Sequence[int]
) -> tuple[Tables, Lessons, Surveys, Results]:
    chance, before = np.random.default_rng(seed), tables.standings
    players = before.is_in.sum(axis=1, keepdims=True)
    is_expert = before.is_in & (chance.random(before.room.shape) < EXPERT_RIVALS / (players - 1))
    first = chance.integers(players[:, 0])
    is_expert[np.arange(len(first)), first] = True
    is_planted = chance.random(len(first)) < LONG_RUN_SHARE
    # Beside a planted run the rivals take no notes, or they would learn to fear it too much.
    is_pupil = is_expert & (
        ~is_planted[:, None] | (np.arange(is_expert.shape[1]) == first[:, None])
    )
    rounds = dealt(
        tables, np.where(is_expert, 0, NOBODY), chance, np.where(is_planted, first, NOBODY)
    )
    rounds["is_pupil"][:, : is_pupil.shape[1]] = is_pupil
    stakes = stakes_at(tables, rounds, [model])
    notes = new_notebook(LESSONS_FOR_A_TABLE * len(rounds))
    results = play(tables, rounds, stakes, [model], notes)
    trials = notes.trials[: notes.filled[0]]
    _value_endings(trials, before, stakes, model)
    surveyed = trials[trials["is_surveyed"] & ~is_planted[trials["table"]]]
    rows = notes.rows[: len(trials)].astype(np.float16)
    columns = (rows, trials["worth"], trials["is_used"], trials["goes_on"])
    has_any = trials["is_used"].reshape(-1, MOVES_COMPARED).any(axis=1)
    lessons = Lessons(
        *(each.reshape(-1, MOVES_COMPARED, *each.shape[1:])[has_any] for each in columns)
    )
    tables.move_on(results.points, results.chinchons)
    fair = Results(*(each[~is_planted] for each in results))
    return tables, lessons, Surveys(surveyed["clues"], surveyed["truths"]), fair


def dealt(tables: Tables, models: Array, chance: np.random.Generator, planted: Array) -> Array:
    """`models` are by table and seat. `planted` is the seat that gets most of a run of seven."""
    rounds = np.zeros(len(models), ROUND)
    rounds["table"], rounds["seats"] = np.arange(len(rounds)), tables.standings.is_in.sum(axis=1)
    rounds["turn"], rounds["seed"] = (
        chance.integers(rounds["seats"]),
        chance.integers(2**60, size=len(rounds)),
    )
    rounds["models"][:, : models.shape[1]] = models
    rounds["habits"] = chance.uniform(FEWEST_HABITS, MOST_HABITS, rounds["habits"].shape)
    rounds["awaited"] = rounds["awaited_draw"] = NOBODY
    for index, cards in enumerate(tables.cards):
        shuffled = chance.permutation(cards)
        if planted[index] != NOBODY:
            _plant(shuffled[::-1], planted[index], tables.packs[index]["ranks"], chance)
        _deal(rounds, index, shuffled)
    return rounds


def _plant(cards: Array, seat: int, ranks: int, chance: np.random.Generator) -> None:
    run = SUIT_WIDTH * chance.integers(4) + chance.integers(ranks - HAND_SIZE + 1)
    places = run + chance.permutation(HAND_SIZE)[: chance.integers(4, 7)]
    for index, place in enumerate(places, start=HAND_SIZE * seat):
        cards[(cards == place).argmax()], cards[index] = cards[index], place


@compiled
def _deal(rounds: Array, index: int, cards: Array) -> None:
    np.random.seed(rounds[index].seed % 2**32)
    deal(rounds[index], list(cards))


def stakes_at(tables: Tables, rounds: Array, models: Sequence[Model]) -> Array:
    """By table and seat, for the experts."""
    standings, found = tables.standings, None
    for number, model in enumerate(models):
        plays = rounds["models"][:, : standings.room.shape[1]] == number
        table, seat = np.nonzero(plays & standings.is_in)
        if len(table):
            usual = tables.packs["bonus_with_cards_left"][table] + 2
            records = as_records(
                stakes_of(_of_seats(standings, table, seat)[0], usual, model.standing)
            )
            found = np.zeros(standings.room.shape, records.dtype) if found is None else found
            found[table, seat] = records
    assert found is not None
    return found


def _of_seats(standings: Standings, table: Array, seat: Array) -> tuple[Standings, Array]:
    chosen = Standings(*(each[table] for each in standings))
    order = seen_from(seat, chosen.is_in)
    return reseated(chosen, order), order


def play(
    tables: Tables, rounds: Array, stakes: Array, models: Sequence[Model], notes: Notebook
) -> Results:
    count, seats = tables.standings.room.shape
    branches = np.zeros(MOVES_COMPARED * 2 * int(rounds["is_pupil"].sum()), ROUND)
    branches["is_branch"], branches["is_over"], branches["awaited"] = True, True, NOBODY
    rounds = np.concatenate([rounds, branches], dtype=ROUND)
    while len(waiting := play_up_to_a_thought(rounds, tables.packs)):
        note_endings(rounds, notes)
        playing = rounds["models"][waiting, rounds["turn"][waiting]]
        for number, model in enumerate(models):
            thinking = waiting[playing == number]
            # In small batches the numbers stay in the processor's cache.
            for batch in (
                np.array_split(thinking, 1 + len(thinking) // 128) if len(thinking) else ()
            ):
                thoughts = think(rounds, batch, tables.packs, stakes, model)
                act(rounds, batch, thoughts, tables.packs, notes)
    note_endings(rounds, notes)
    chinchons = rounds["chinchon_by"][:count, None] == np.arange(seats)
    return Results(
        *tables.standings, rounds["points"][:count, :seats].astype(np.float32), chinchons
    )


def _value_endings(trials: Array, before: Standings, stakes: Array, model: Model) -> None:
    ended = trials[trials["has_ended"]]
    standings, order = _of_seats(before, ended["table"], ended["seat"])
    points = np.take_along_axis(ended["points"], order, axis=1).astype(np.float32)
    at_stake = stakes[["middle", "scale", "chinchon", "lost"]][ended["table"], ended["seat"]]
    worth = (merit(standings, points, model.standing) - at_stake["middle"]) * at_stake["scale"]
    at_once = np.where(
        ended["chinchon_by"] == ended["seat"], at_stake["chinchon"], at_stake["lost"]
    )
    trials["worth"][trials["has_ended"]] = np.where(ended["chinchon_by"] == NOBODY, worth, at_once)
