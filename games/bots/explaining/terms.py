"""Which of the expert's terms make it value one position above another."""

from enum import Enum

from games.bots.model import Model
from games.bots.network import Row


class Term(Enum):
    """Each is the places of its numbers in a row of `games.bots.position`."""

    POINTS = (0, 1, 11, 13, 15, 17, 19, 25, 26, 56)
    MELDS = (2, 3, 4, 5, 6)
    JOKER = (7, 8, 55)
    DRAWS = (12, 14, 16, 18, 20, 21, 22, *range(27, 34))
    CLOSING = (9, 10, *range(34, 43))
    LONG_RUN = (*range(43, 53),)
    DANGER = (*range(57, 63),)


def gains(better: Row, worse: Row, model: Model) -> dict[Term, float]:
    """How many points of the difference each term makes, the largest first.

    The term's numbers are swapped between the rows, and both are valued again.
    """
    high, low = model.value([better, worse])
    found = {}
    for term in Term:
        lost, won = model.value([_with(term, worse, better), _with(term, better, worse)])
        found[term] = (high - lost + won - low) / 2
    return dict(sorted(found.items(), key=lambda item: -item[1]))


def _with(term: Term, source: Row, row: Row) -> Row:
    return tuple(source[place] if place in term.value else each for place, each in enumerate(row))
