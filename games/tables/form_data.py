"""What the "New game" form's script is told, to follow the choices as they are made."""

from functools import cache

from games.engine.house_rules import PRESETS, rules_with, values_of
from games.engine.rules import MOST_SEATS_FOR_ONE_DECK, SEAT_COUNTS
from games.engine.storing import Json
from games.tables.durations import minutes


@cache
def form_data() -> Json:
    return {
        "presets": {preset: values_of(rules_with(preset, {})) for preset in PRESETS},
        "mostSeatsForOneDeck": MOST_SEATS_FOR_ONE_DECK,
        "minutes": {
            f"{preset} {seats} {computers}": minutes(preset, seats, computers)
            for preset in PRESETS
            for seats in SEAT_COUNTS
            for computers in range(seats)
        },
    }
