"""Plays games of every preset, size and length, and writes down how long the middle one was.

.venv/bin/python -m scripts.simulate_lengths
"""

import json
from statistics import median_low

from games.bots.duel import Duel
from games.bots.levels import Level
from games.engine.house_rules import PRESETS, rules_with
from games.engine.lengths import LENGTHS, Length
from games.engine.rules import SEAT_COUNTS
from games.tables.durations import SIMULATED

GAMES = 41


def rounds_and_turns(preset: str, seats: int, length: Length) -> list[int]:
    levels = (Level.NORMAL, Level.NORMAL)
    duel = Duel(levels, length.limit, seats, rules=rules_with(preset, {}), rounds=length.rounds)
    # Games in a row share their deals, so one of each set is enough.
    games = [duel.play_game(number * seats) for number in range(GAMES)]
    return [
        median_low(game.rounds for game in games),
        median_low(sum(side.turns for side in game.sides) for game in games),
    ]


def main() -> None:
    lines = []
    for preset in PRESETS:
        for seats in SEAT_COUNTS:
            row = {key: rounds_and_turns(preset, seats, length) for key, length in LENGTHS.items()}
            lines.append(f'  "{preset} {seats}": {json.dumps(row)}')
            print(lines[-1], flush=True)
    SIMULATED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
