"""Finds the rating's `beta` and `tau` by simulation: `.venv/bin/python -m scripts.tune_rating`

Players have hidden skills, spread so that one two deviations above the average beats an average one
as often as the expert beats the baseline. The best values predict the next game best.
"""

import math
import random
import statistics
from itertools import product

from games.ranking.skill import Skill, Tuning, after_game

GOOD_BEATS_PLAIN = {"long": 0.59, "short": 0.52}
BETAS = (400, 600, 900, 1500, 2500, 4000, 6000, 9000)
TAUS = (3, 6, 12, 24)
PLAYERS, GAMES_A_PLAYER = 150, 400
# A skill wanders by half of the spread in this many games.
DRIFT_GAMES = 500


def chance_of(lead: float) -> float:
    return 1 / (1 + math.exp(-lead))


def simulate(good_beats_plain: float, tuning: Tuning, seed: int = 1) -> tuple[float, float]:
    """The error of the predicted chances, and how well the final ratings follow the skills."""
    luck = random.Random(seed)
    spread = math.log(good_beats_plain / (1 - good_beats_plain)) / 2
    hidden = [luck.gauss(0, spread) for _ in range(PLAYERS)]
    skills = [Skill()] * PLAYERS
    errors = []
    for _ in range(PLAYERS * GAMES_A_PLAYER // 2):
        one, other = luck.sample(range(PLAYERS), 2)
        true = chance_of(hidden[one] - hidden[other])
        scale = math.sqrt(skills[one].sigma ** 2 + skills[other].sigma ** 2 + 2 * tuning.beta**2)
        errors.append((chance_of((skills[one].mu - skills[other].mu) / scale) - true) ** 2)
        places = (1, 2) if luck.random() < true else (2, 1)
        skills[one], skills[other] = after_game([skills[one], skills[other]], places, tuning)
        for player in (one, other):
            hidden[player] += luck.gauss(0, spread / 2 / math.sqrt(DRIFT_GAMES))
    following = statistics.correlation(hidden, [skill.mu for skill in skills])
    return math.sqrt(statistics.fmean(errors)), following


def main() -> None:
    for kind, good_beats_plain in GOOD_BEATS_PLAIN.items():
        tunings = [Tuning(*values) for values in product(BETAS, TAUS)]
        # openskill's own proportions, for comparison.
        usual = Tuning(beta=Skill().sigma / 2, tau=Skill().sigma / 100)
        scores = {each: simulate(good_beats_plain, each) for each in (*tunings, usual)}
        for name, tuning in {"best": min(scores, key=scores.__getitem__), "untuned": usual}.items():
            error, following = scores[tuning]
            print(f"{kind}, {name}: {tuning}, error {error:.2%}, correlation {following:.2f}")


if __name__ == "__main__":
    main()
