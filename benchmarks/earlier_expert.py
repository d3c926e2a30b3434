"""The expert against that of an earlier commit: `python -m benchmarks.earlier_expert`.

The earlier one plays from a copy of its commit, in a process of its own.
"""

import argparse
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from random import Random
from types import SimpleNamespace
from typing import Any

from games.bots.duel import Duel, Tally, interval_95
from games.bots.levels import Level
from games.engine.house_rules import PRESETS, rules_with
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import Observation

RELEASE = "21e97a48f31ebc7d06be4f76052abf929f4edde9"
TARGETS = {"standard": 0.52, "traditional": 0.52, "argentina": 0.55, "conga": 0.55}

ANSWERING = """
import pickle, sys, time
from games.bots.levels import Level, choose
while sys.stdin.buffer.peek(1):
    seen = pickle.load(sys.stdin.buffer)
    began = time.process_time()
    move = choose(Level.EXPERT, seen, None)
    answer = move.kind.value, move.pile and move.pile.value, move.card, time.process_time() - began
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.flush()
"""


@cache
def _earlier_expert(folder: str) -> Any:
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", ANSWERING], cwd=folder, stdin=pipe, stdout=pipe)


def _plain(value: Any, **changes: Any) -> SimpleNamespace:
    """The earlier classes may have other fields."""
    return SimpleNamespace(
        **{each.name: getattr(value, each.name) for each in fields(value)} | changes
    )


@dataclass(frozen=True, slots=True)
class AcrossCommits(Duel):
    folder: str = ""

    def timed_move(
        self, side: int, seen: Observation, chance: Random, names: Sequence[str]
    ) -> tuple[Move, float]:
        if side == 0:
            return Duel.timed_move(self, side, seen, chance, names)
        plain = _plain(
            seen,
            events=[_plain(event) for event in seen.events],
            players=[_plain(player, comebacks=()) for player in seen.players],
            is_too_early_to_close=seen.is_too_early_to_close,
        )
        process = _earlier_expert(self.folder)
        pickle.dump(plain, process.stdin)
        process.stdin.flush()
        kind, pile, card, seconds = pickle.load(process.stdout)
        return Move(Kind(kind), seen.seat, pile and Pile(pile), card), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=RELEASE, help="0.2.0 if left out")
    parser.add_argument("--preset", nargs="+", choices=PRESETS, default=list(PRESETS))
    for name, default in {"games": 2000, "seats": 2, "seed": 1, "workers": 2}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    asked, has_missed = parser.parse_args(), False
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", asked.commit])
        subprocess.run(["tar", "-xC", folder], input=files, check=True)
        for preset in asked.preset:
            duel = AcrossCommits(
                (Level.EXPERT, Level.EXPERT),
                seats=asked.seats,
                seed=asked.seed,
                rules=rules_with(preset, {}),
                folder=folder,
            )
            tally = Tally()
            for game in duel.play(asked.games, asked.workers):
                tally.add(game)
            now, then = tally.sides
            share, (low, high) = now.wins / tally.games, interval_95(now.wins, tally.games)
            ratio = (now.seconds / now.turns) / (then.seconds / then.turns)
            print(
                f"{preset}: wins {share:.1%} of {tally.games}"
                f" (95% interval {low:.1%} to {high:.1%});"
                f" a turn takes {1000 * now.seconds / now.turns:.1f} ms, {ratio:.2f} times as long,"
                f" and {1000 * now.slowest:.0f} ms at worst",
                flush=True,
            )
            has_missed |= ratio > 1 or (asked.seats == 2 and share < TARGETS[preset])
    raise SystemExit(has_missed)


if __name__ == "__main__":
    main()
