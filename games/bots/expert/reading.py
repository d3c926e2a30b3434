"""Reading the table: where the unseen cards probably are, and what the rivals want."""

import numpy as np

from games.bots.expert.features.clues import IN_THE_PILE, UNSEEN, UNSEEN_TWICE
from games.bots.expert.features.pack import PLACES
from games.bots.expert.network import Array, Network


def unpacked(cards: Array) -> Array:
    """For each set of cards, 0 or 1 by place."""
    bits = np.unpackbits(cards.astype("<i8").view(np.uint8), bitorder="little")
    return bits.reshape(*cards.shape, PLACES).astype(np.float32)


def read(clues: Array, may_restock: Array, network: Network) -> Array:
    """For each table's clues, the fields of a `Reading`."""
    planes = unpacked(clues)
    chances = sigmoid(np.ascontiguousarray(network(planes.swapaxes(1, 2)).swapaxes(1, 2)))
    unseen, share = planes[:, UNSEEN] + planes[:, UNSEEN_TWICE], may_restock[:, None]
    stock, pile = _summing_to_1(chances[:, 0] * unseen), _summing_to_1(planes[:, IN_THE_PILE])
    chances[:, 0] = (1 - share) * stock + share * pile
    chances[:, 1] *= planes[:, UNSEEN]
    return chances


def sigmoid(odds: Array) -> Array:
    return np.asarray((1 + np.tanh(odds / 2)) / 2)


def _summing_to_1(weights: Array) -> Array:
    return np.asarray(weights / (weights.sum(axis=1, keepdims=True) + 1e-9))
