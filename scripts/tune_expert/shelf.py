"""The latest examples of one kind."""

from typing import Any

import numpy as np

from games.bots.expert.network import Array


class Shelf:
    """Examples are named tuples of arrays, whose first axis counts them."""

    def __init__(self, room: int) -> None:
        self._room, self.added = room, 0
        self._kind: Any = None
        self._arrays: list[Array] = []

    def add(self, examples: tuple[Array, ...]) -> None:
        if self._kind is None:
            self._kind = type(examples)
            self._arrays = [
                np.empty((self._room, *each.shape[1:]), each.dtype) for each in examples
            ]
        places = (self.added + np.arange(len(examples[0]))) % self._room
        for kept, new in zip(self._arrays, examples, strict=True):
            kept[places] = new
        self.added += len(places)

    def sample(self, count: int, chance: np.random.Generator) -> Any:
        places = chance.integers(min(self.added, self._room), size=count)
        return self._kind(*(each[places] for each in self._arrays))
