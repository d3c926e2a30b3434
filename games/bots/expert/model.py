"""The expert's three networks. `scripts/tune_expert` fits them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.bots.expert.network import Array, Network

WEIGHTS = Path(__file__).with_name("weights.npz")
# The value network works in units of so many points, to keep its numbers near 1.
POINTS = 20.0


class Model(NamedTuple):
    reading: Network
    """From the clues about a card to where it is, and who wants it."""
    standing: Network
    """From a player's total and the others' to the chance of winning the game."""
    value: Network
    """From a move's row to its worth."""

    def worth(self, rows: Array) -> Array:
        return POINTS * self.value(rows)[..., 0]

    def save(self, path: Path) -> None:
        layers = {
            f"{name}.{depth}": layer
            for name, network in self._asdict().items()
            for depth, layer in enumerate(network.layers)
        }
        np.savez(path, allow_pickle=False, **layers)


@cache
def load_model(path: Path = WEIGHTS, precision: type = np.float64) -> Model:
    """In double precision, processors that round differently still choose the same move."""
    with np.load(path) as stored:
        layers = {key: stored[key].astype(precision) for key in stored}
    return Model(
        *(
            Network([layers[key] for key in layers if key.startswith(name)])
            for name in Model._fields
        )
    )
