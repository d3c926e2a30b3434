"""The guided game's prepared deals, which the engine deals in place of a shuffle."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.cards import Card, Cards
from games.engine.rules import NO_LIMIT, STANDARD
from games.engine.shuffle import Chance
from games.engine.state import Setup

LEARNER, COACH = 0, 1
"""Their seats."""


class Deal(NamedTuple):
    """In the order in which the engine deals."""

    learner: str
    coach: str
    first_discard: str
    top_of_the_stock: str


DEALS = (
    Deal("2o 2e 4e 5o 6c 7c 12b", "7o 7e 7b 3c 4b 6b 10c", "2b", "11b 1o 5e"),
    Deal("1c 2o 3b 6b 10e 11o 11b", "5e 6e 12o 12c 2c 4o 11c", "7e", "12b"),
)


class Prepared(Chance):
    def first_lead(self) -> int:
        return LEARNER

    def shuffled(self, cards: Iterable[Card], label: str) -> Cards:
        top = " ".join(DEALS[int(label.removeprefix("deal:")) - 1]).split()
        return (*top, *(card for card in cards if card not in top))


SETUP = Setup(STANDARD, NO_LIMIT, Prepared(b"", ("", "")), rounds=len(DEALS))
