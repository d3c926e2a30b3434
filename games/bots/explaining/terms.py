"""Which of the expert's terms make it value one position above another."""

import numpy as np

from games.bots.expert.features.rows import Term
from games.bots.expert.model import load_model
from games.bots.expert.network import Array


def gains(better: Array, worse: Array) -> dict[Term, float]:
    """How many points of the difference each term makes.

    The term's numbers are swapped between the rows, and both are valued again.
    """
    model, found = load_model(), {}
    for term in Term:
        is_swapped = np.isin(np.arange(len(better)), term.value)
        swapped = [np.where(is_swapped, worse, better), np.where(is_swapped, better, worse)]
        high, low, lost, won = model.worth(np.array([better, worse, *swapped]))
        found[term] = (high - lost + won - low) / 2
    return found
