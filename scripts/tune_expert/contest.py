"""Whole games in the simulator, to compare weights in seconds."""

from collections.abc import Sequence

import numpy as np

from games.bots.expert.model import Model
from games.bots.expert.standings import Standings
from games.engine.lengths import Length
from games.engine.rules import Rules
from scripts.tune_expert.practice import dealt, play, stakes_at
from scripts.tune_expert.simulator.lessons import new_notebook
from scripts.tune_expert.simulator.rounds import NOBODY
from scripts.tune_expert.tables import Tables

STEADY_HABITS = (0.05, 4, 5)


def share_won(models: Sequence[Model], rules: Rules, seats: int, games: int, seed: int) -> float:
    """By the first model, to 100. The other seats are the second's, or else casual players'."""
    chance, tables = np.random.default_rng(seed), Tables.of([(rules, Length(100))] * games, seats)
    playing = np.full((games, seats), 1 if len(models) > 1 else NOBODY)
    playing[:, 0], wins = 0, 0.0
    while len(playing):
        rounds = dealt(tables, playing, chance, np.full(len(playing), NOBODY))
        rounds["habits"] = STEADY_HABITS
        results = play(tables, rounds, stakes_at(tables, rounds, models), models, new_notebook(0))
        won, order = tables.move_on(results.points, results.chinchons)
        wins += won[playing == 0].sum()
        playing = np.take_along_axis(playing, order, axis=1)
        goes_on = ~won.any(axis=1) & tables.standings.is_in[playing == 0]
        playing, count = playing[goes_on], goes_on.sum()
        fresh, standings = (
            Standings(*(each[goes_on] for each in of)) for of in (tables.fresh, tables.standings)
        )
        tables = Tables(tables.packs[:count], tables.cards[:count], fresh, standings)
    return wins / games
