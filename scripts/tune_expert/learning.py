"""Fitting a network to examples."""

from collections.abc import Callable
from copy import deepcopy
from itertools import pairwise

import numpy as np

from games.bots.expert.network import Array, Network

Slope = Callable[[Array], Array]
"""From the network's outputs to how the error grows with each."""

AVERAGING = 0.005
WARMING_STEPS = 100
STEPS_BETWEEN_AXES = 40
DECAY = 0.01


class Learner:
    """A running average of the weights is what plays."""

    def __init__(self, sizes: tuple[int, ...], chance: np.random.Generator) -> None:
        shapes = list(pairwise(sizes))
        self._layers = [_Layer(inputs, units, chance) for inputs, units in shapes]
        self._layers[-1].numbers /= 10
        self._network = Network([each.numbers for each in self._layers])
        self.average, self._steps = deepcopy(self._network), 0

    def step(self, inputs: Array, slope_of: Slope, rate: float) -> None:
        *below, outputs = self._network.layer_by_layer(inputs)
        slope = slope_of(outputs).astype(np.float32)
        rate *= min(1, (self._steps + 1) / WARMING_STEPS)
        for layer, given in zip(self._layers[::-1], below[::-1], strict=True):
            gradient = np.vstack([given.T @ slope, slope.sum(axis=0)])
            if given is not inputs:
                slope = slope @ layer.numbers[:-1].T
                slope *= given > 0
            layer.move(gradient, rate, self._steps)
        for average, layer in zip(self.average.layers, self._layers, strict=True):
            average += AVERAGING * (layer.numbers - average)
        self._steps += 1


class _Layer:
    """SOAP: Adam along the main axes of the gradients, which suits inputs that overlap much."""

    def __init__(self, inputs: int, units: int, chance: np.random.Generator) -> None:
        self.numbers = chance.normal(0, inputs**-0.5, (inputs + 1, units)).astype(np.float32)
        self._speed, self._size = np.zeros_like(self.numbers), np.zeros_like(self.numbers)
        self._spreads = [np.zeros((side, side), np.float32) for side in self.numbers.shape]
        self._axes = self._spreads

    def move(self, gradient: Array, rate: float, step: int) -> None:
        if step % 2 == 0:
            for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
                spread += 0.02 * (side @ side.T - spread) + 1e-25
        if step % STEPS_BETWEEN_AXES == 0 or step < 10:
            self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        rows, columns = self._axes
        self._speed += 0.1 * (gradient - self._speed) + 1e-20
        turned = rows.T @ gradient @ columns
        self._size += max(0.01, 1 / (step + 1)) * (turned * turned - self._size) + 1e-20
        direction = rows.T @ self._speed @ columns / (np.sqrt(self._size) + 1e-7)
        self.numbers -= rate * (rows @ direction @ columns.T + DECAY * self.numbers)
