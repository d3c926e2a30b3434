"""A player's level, from 1 to 10, measured in games for two against the three computers."""

from math import sqrt

from games.bots.levels import Level
from games.engine.lengths import Length
from games.ranking.skill import Skill, Tuning, after_game

LOWEST, HIGHEST = 1, 10
OF_COMPUTERS: dict[str, int] = {Level.EASY: 3, Level.NORMAL: 6, Level.EXPERT: 9}
BEGINNER = Skill(mu=3, sigma=4)
# Three levels are worth these log-odds in one round, and more with the root of the rounds.
# Fitted to the computers' duels: see docs/ratings.md.
EDGE_IN_A_ROUND = 0.28
DRIFT = 0.15
POINTS_OF_A_LIMIT_FOR_A_ROUND = 10


def after(skill: Skill, opponent: str, rounds: int, *, has_won: bool) -> Skill:
    levels_for_one_log_odd = 3 / (EDGE_IN_A_ROUND * sqrt(max(rounds, 1)))
    tuning = Tuning(beta=levels_for_one_log_odd / sqrt(2), tau=DRIFT)
    computer = Skill(OF_COMPUTERS[opponent], sigma=0)
    return after_game([skill, computer], [1, 2] if has_won else [2, 1], tuning)[0]


def usual_rounds(length: Length) -> int:
    return length.rounds or length.limit // POINTS_OF_A_LIMIT_FOR_A_ROUND


def shown(skill: Skill) -> float:
    return min(max(skill.mu, LOWEST), HIGHEST)
