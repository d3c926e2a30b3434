"""Whole games in the simulator, and the lessons that they yield."""

import ctypes
from random import Random

from games.engine.cards import deck_for
from games.engine.rules import SHORT_GAME
from scripts.tune_expert import simulation
from scripts.tune_expert.arrays import Array, np
from scripts.tune_expert.deals import Match, new_match, with_long_run
from scripts.tune_expert.simulation import MOVES_COMPARED, WIDTH, Notebook

LONG_RUN_SHARE = 0.03


def practise(model: Array, wanted: int, chance: Random) -> Array:
    """Lessons, each a few trials: used, goes on, worth, then a row and the row that followed."""
    lessons = np.zeros((wanted, MOVES_COMPARED, 3 + 2 * WIDTH), np.float32)
    notebook = Notebook(simulation.address(lessons), 0, wanted)
    while notebook.count + MOVES_COMPARED <= wanted:
        first_seat_wins(new_match(chance), model, chance, notebook)
    return lessons[: notebook.count]


def first_seat_wins(match: Match, model: Array, chance: Random, notebook: Notebook) -> bool:
    """Plays until that is known. With no room in the notebook, every deal is fair."""
    deck = deck_for(match.rules)
    totals = dict.fromkeys(range(len(match.levels)), 0)
    lead, points = chance.randrange(len(totals)), (ctypes.c_int * 4)()
    while 0 in totals and len(totals) > 1:
        cards, pupils = chance.sample(deck.cards, len(deck.cards)), len(totals)
        if notebook.room and chance.random() < LONG_RUN_SHARE:
            # The rivals take no notes, or they would learn to fear runs that seldom come.
            cards, pupils = with_long_run(cards, deck, chance), 1
        lead = (lead + 1) % len(totals)
        levels = [match.levels[seat] for seat in totals]
        table = simulation.table_of(deck, model, match.limit, lead, list(totals.values()), levels)
        chinchon_by = simulation.library().play_round(
            ctypes.byref(table),
            simulation.places_of(cards, deck),
            ctypes.c_uint64(chance.getrandbits(64)),
            pupils,
            ctypes.byref(notebook),
            points,
        )
        if chinchon_by >= 0:
            return bool(chinchon_by == 0)
        totals = {seat: totals[seat] + more for seat, more in zip(totals, points, strict=False)}
        if match.limit == SHORT_GAME or min(totals.values()) > match.limit:
            return totals[0] == min(totals.values())
        totals = {seat: total for seat, total in totals.items() if total <= match.limit}
    return 0 in totals
