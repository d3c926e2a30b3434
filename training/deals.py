"""The guided game's prepared deals, which the engine deals in place of a shuffle."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from games.engine.cards import Card, Cards, deck_for
from games.engine.rules import NO_LIMIT, Rules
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


class Cast(NamedTuple):
    """The cards that depend on the rules."""

    joker: Card
    """Without a joker in the deck, the card that it would stand for."""
    after_seven: int
    dearest: Card
    last_left: Card
    """Too dear to close with, so that the round cannot end before its lesson."""

    @classmethod
    def under(cls, rules: Rules) -> "Cast":
        left = ("5o", "4e") if rules.close_at_most < 4 else ("10o", "6e")
        return cls((*deck_for(rules).jokers, "5c")[0], rules.ranks[7], *left)


def deals_for(rules: Rules) -> tuple[Deal, ...]:
    joker, after_seven, dearest, last_left = Cast.under(rules)
    return (
        Deal(
            f"2o 2e {last_left} {dearest} 6c 7c 12b",
            f"7o 7e 7b 3c 4b 6b {after_seven}c",
            "2b",
            f"11b {joker} 5e",
        ),
        Deal(f"1c 2o 3b 6b {after_seven}e 11o 11b", "5e 6e 12o 12c 2c 4o 11c", "7e", "12b"),
    )


def setup_for(rules: Rules) -> Setup:
    deals = deals_for(rules)

    class Prepared(Chance):
        def first_lead(self) -> int:
            return LEARNER

        def shuffled(self, cards: Iterable[Card], label: str) -> Cards:
            top = " ".join(deals[int(label.removeprefix("deal:")) - 1]).split()
            return (*top, *(Counter(cards) - Counter(top)).elements())

    return Setup(rules, NO_LIMIT, Prepared(b"", ("", "")), rounds=len(deals))
