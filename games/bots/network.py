"""A small neural network, run with the standard library."""

import math
from collections.abc import Sequence

Row = tuple[float, ...]

Layer = Sequence[Sequence[float]]
"""For each unit, its weights and then its bias."""


class Network:
    """Rectified layers, and one linear output."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = [
            [(tuple(weights), bias + math.hypot(*weights) ** 2 / 2) for *weights, bias in layer]
            for layer in layers
        ]

    def __call__(self, rows: Sequence[Row]) -> list[float]:
        return [self._value(row) for row in rows]

    def _value(self, row: Row) -> float:
        for layer in self._layers:
            # w·x = (|w|² + |x|² − |w − x|²) / 2, and `dist` is the only such loop that runs in C.
            half_square = math.hypot(*row) ** 2 / 2
            sums = [
                base + half_square - math.dist(weights, row) ** 2 / 2 for weights, base in layer
            ]
            row = tuple([each if each > 0 else 0.0 for each in sums])
        return sums[0]
