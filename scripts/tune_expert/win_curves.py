"""Fitting the chance of winning a game to the players' totals."""

import math
from itertools import product
from random import Random

from games.bots.levels import Level
from games.bots.stakes import win_chance
from games.engine.dealing import start
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import SHORT_GAME, STANDARD
from games.engine.shuffle import Chance
from games.engine.state import Setup
from scripts.tune_expert.deals import SEAT_COUNTS, casual_move

LIMIT = 100
CUSHIONS = range(10, 130, 10)
POWERS = [quarters / 4 for quarters in range(4, 25)]


def fit_win_curves(rounds: int, chance: Random) -> dict[int, tuple[float, float]]:
    """Plays so many rounds for each number of players, and strings games together from them."""
    scores = {seats: [_round(seats, chance) for _ in range(rounds)] for seats in SEAT_COUNTS}
    curves = {}
    for seats in SEAT_COUNTS:
        won = [totals for _ in range(2 * rounds) for totals in _game(seats, scores, chance)]
        curves[seats] = _likeliest_curve(won)
    return curves


def _likeliest_curve(won: list[list[int]]) -> tuple[float, float]:
    return max(
        product(CUSHIONS, POWERS),
        key=lambda curve: sum(math.log(win_chance(totals, LIMIT, *curve)) for totals in won),
    )


def _round(seats: int, chance: Random) -> list[int]:
    state = start(Setup(STANDARD, SHORT_GAME, Chance(chance.randbytes(32), ("",) * seats)))
    while state.turn is not None:
        state = apply(state, casual_move(Level.NORMAL, observe(state, state.turn), chance))
    return [player.total for player in state.players]


def _game(seats: int, scores: dict[int, list[list[int]]], chance: Random) -> list[list[int]]:
    """A few of the standings with everyone still in, each with the later winner first."""
    totals = dict.fromkeys(range(seats), 0)
    standings = []
    while True:
        if len(totals) == seats:
            standings.append(list(totals.values()))
        points = chance.sample(chance.choice(scores[len(totals)]), len(totals))
        totals = {seat: totals[seat] + more for seat, more in zip(totals, points, strict=True)}
        winner = min(totals, key=totals.__getitem__)
        totals = {seat: total for seat, total in totals.items() if total <= LIMIT}
        if len(totals) < 2:
            return [each[winner:] + each[:winner] for each in standings if chance.random() < 0.3]
