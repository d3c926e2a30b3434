"""A small neural network."""

from typing import Any, NamedTuple

import numpy as np

Array = np.ndarray[Any, Any]


class Network(NamedTuple):
    """Rectified layers, and a linear one at the end."""

    layers: list[Array]
    """Each has a row of weights for each input, and then the biases."""

    def __call__(self, inputs: Array) -> Array:
        return self.layer_by_layer(inputs)[-1]

    def layer_by_layer(self, inputs: Array) -> list[Array]:
        """The inputs, and then each layer's outputs."""
        outputs = [inputs]
        for layer in self.layers:
            sums = outputs[-1] @ layer[:-1]
            sums += layer[-1]
            outputs.append(sums if layer is self.layers[-1] else np.maximum(sums, 0, out=sums))
        return outputs
