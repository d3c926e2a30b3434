"""Fitting the network to lessons, by temporal differences."""

from collections.abc import Sequence
from itertools import pairwise

from games.bots.network import Row
from scripts.tune_expert.arrays import Array, np
from scripts.tune_expert.simulation import WIDTH

# The network works in units of so many points, to keep its numbers near 1.
POINTS = 20.0
BATCH = 512
# What the moves of a lesson share is mostly luck, so it counts for less than how they differ.
SHARED_WEIGHT = 0.25
AVERAGING = 0.005


class Learner:
    """Adam with weight decay. A running average of the weights gives the targets, and plays."""

    def __init__(self, sizes: Sequence[int], seed: int) -> None:
        self._chance = np.random.default_rng(seed)
        self.weights = []
        for inputs, units in pairwise(sizes):
            layer = self._chance.normal(0, inputs**-0.5, (inputs, units))
            self.weights += [layer.astype(np.float32), np.zeros(units, np.float32)]
        self.average = [each.copy() for each in self.weights]
        self._speed = [np.zeros_like(each) for each in self.weights]
        self._size = [np.zeros_like(each) for each in self.weights]

    def value(self, rows: Sequence[Row]) -> list[float]:
        values = _forward(self.average, np.array(rows, np.float32))[-1]
        return list((POINTS * values[:, 0]).tolist())

    def layers(self) -> list[list[list[float]]]:
        pairs = zip(self.average[::2], self.average[1::2], strict=True)
        layers = [np.column_stack([weights.T, biases]).astype(float) for weights, biases in pairs]
        layers[-1] *= POINTS
        return [layer.round(4).tolist() for layer in layers]

    def study(self, generations: Sequence[Array], steps: int, rate: float, decay: float) -> None:
        share = BATCH // len(generations)
        for step in range(steps):
            batch = np.concatenate(
                [each[self._chance.integers(len(each), size=share)] for each in generations]
            )
            self._move(self._gradients(batch), rate * min(1, step / 50), decay)

    def _gradients(self, batch: Array) -> list[Array]:
        used, goes_on = batch[..., 0] > 0, batch[..., 1] > 0
        targets = batch[..., 2] / POINTS
        targets[goes_on] = _forward(self.average, batch[goes_on, -WIDTH:])[-1][:, 0]
        *outputs, values = _forward(self.weights, batch[used, 3:-WIDTH])
        errors = np.zeros_like(targets)
        errors[used] = values[:, 0] - targets[used]
        shared = errors.sum(axis=1, keepdims=True) / batch[..., 0].sum(axis=1, keepdims=True)
        slope = (errors - (1 - SHARED_WEIGHT) * shared)[used][:, None] / len(batch)
        gradients: list[Array] = []
        for weights, inputs in zip(self.weights[-2::-2], outputs[::-1], strict=True):
            gradients = [inputs.T @ slope, slope.sum(axis=0), *gradients]
            if inputs is not outputs[0]:
                slope = slope @ weights.T * (inputs > 0)
        return gradients

    def _move(self, gradients: list[Array], rate: float, decay: float) -> None:
        states = zip(gradients, self.weights, self.average, self._speed, self._size, strict=True)
        for gradient, weights, average, speed, size in states:
            speed += 0.1 * (gradient - speed) + 1e-20
            size += 0.005 * (gradient * gradient - size) + 1e-20
            weights -= rate * (speed / (np.sqrt(size) + 1e-7) + decay * weights)
            # Weights that decay without end turn denormal, and slow every sum that they are in.
            weights[np.abs(weights) < 1e-12] = 1e-12
            average += AVERAGING * (weights - average)


def _forward(weights: list[Array], rows: Array) -> list[Array]:
    outputs = [rows]
    for layer, biases in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        outputs.append(np.maximum(outputs[-1] @ layer + biases, 0))
    return [*outputs, outputs[-1] @ weights[-2] + weights[-1]]
