"""What the expert would gain by seeing the other hands: `python -m benchmarks.headroom`."""

import argparse
from itertools import product

import numpy as np

from games.bots.expert.model import load_model
from games.engine.house_rules import PRESETS, rules_with
from scripts.tune_expert.contest import share_won
from scripts.tune_expert.simulator.thinking import Peeking


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--seats", nargs="+", type=int, default=[2, 6])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    asked, expert = parser.parse_args(), load_model(precision=np.float32)
    for seats, preset in product(asked.seats, asked.preset):
        fair, peeking = (
            share_won([model], rules_with(preset, {}), seats, asked.games, asked.seed)
            for model in (expert, Peeking(*expert))
        )
        print(
            f"{preset}, {seats} seats: against casual players the expert wins {fair:.1%},"
            f" and {peeking:.1%} if it sees their hands",
            flush=True,
        )


if __name__ == "__main__":
    main()
