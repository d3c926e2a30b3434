"""About how long a game takes, by the games that `scripts/simulate_lengths.py` played."""

import json
from functools import cache
from pathlib import Path

from games.engine.house_rules import PRESETS
from games.engine.rules import MOST_SEATS_FOR_ONE_DECK, SEAT_COUNTS
from games.engine.storing import Json

SIMULATED = Path(__file__).with_name("durations.json")
"""By preset and seats, then by length: the median rounds and the median turns."""

# The pace is assumed, not measured.
SECONDS_FOR_A_PERSONS_TURN = 7
SECONDS_FOR_A_COMPUTERS_TURN = 1.5
SECONDS_FOR_A_RESULT = 10


@cache
def _simulated() -> dict[str, dict[str, list[int]]]:
    return dict(json.loads(SIMULATED.read_text(encoding="utf-8")))


def minutes(preset: str, seats: int, computers: int) -> dict[str, int]:
    """By length."""
    people = seats - computers
    lap = people * SECONDS_FOR_A_PERSONS_TURN + computers * SECONDS_FOR_A_COMPUTERS_TURN
    return {
        length: _rounded((turns * lap / seats + rounds * SECONDS_FOR_A_RESULT) / 60)
        for length, (rounds, turns) in _simulated()[f"{preset} {seats}"].items()
    }


def _rounded(exact: float) -> int:
    step = 1 if exact < 10 else 5 if exact < 60 else 10
    return max(1, step * round(exact / step))


@cache
def form_data() -> Json:
    """What the "New game" form's script needs to follow the choices as they are made."""
    return {
        "mostSeatsForOneDeck": MOST_SEATS_FOR_ONE_DECK,
        "minutes": {
            f"{preset} {seats} {computers}": minutes(preset, seats, computers)
            for preset in PRESETS
            for seats in SEAT_COUNTS
            for computers in range(seats)
        },
    }
