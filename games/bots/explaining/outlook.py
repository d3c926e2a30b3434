"""What a player can see of seven cards: their melds, their points, and the cards that they need."""

from typing import NamedTuple

from games.bots.odds import Odds
from games.bots.plans import Plans
from games.bots.reading import Reading
from games.bots.shapes import Shapes
from games.engine.cards import CardSet, faces, single_cards
from games.engine.layouts import best_layout
from games.engine.rules import HAND_SIZE

MOST_LACKING_FROM_A_LONG_RUN = 2


class Needed(NamedTuple):
    """Without the jokers, which would be in every such list."""

    live: CardSet
    gone: CardSet
    """Discarded, or taken from the pile by a rival."""


def plans_with_any_card(hand: CardSet, shapes: Shapes) -> Plans:
    """The expert's own search, but also with the cards that are gone, so that they can be named."""
    return Plans(hand, Odds(dict.fromkeys(single_cards(shapes.cards & ~hand), 1.0)), shapes)


class Outlook:
    def __init__(self, seven: CardSet, plans: Plans, reading: Reading) -> None:
        self.seven, self._plans, self._shapes = seven, plans, reading.shapes
        self._live, self._joker = reading.draws.cards, reading.shapes.deck.joker
        self.layout = best_layout(seven, reading.shapes.deck)
        self.melded = HAND_SIZE - self.layout.left.bit_count()

    def to_meld(self) -> Needed:
        """The draws that put more cards into melds."""
        ways = self._plans.melding.items()
        return self._needed({kept: outs for kept, outs in ways if kept.bit_count() >= self.melded})

    def to_close(self) -> Needed:
        return self._needed(self._plans.one_away)

    def to_close_with_seven(self) -> Needed:
        ways = self._plans.melding.items()
        return self._needed({six: outs for six, outs in ways if six.bit_count() == HAND_SIZE - 1})

    def to_a_long_run(self) -> CardSet:
        """All that the nearest run of seven lacks, if that is little and can still come."""
        lacking = (run & ~faces(self.seven) for run in self._shapes.runs_of_seven)
        near = [
            cards
            for cards in lacking
            if cards.bit_count() <= MOST_LACKING_FROM_A_LONG_RUN and not cards & ~self._live
        ]
        return min(near, key=int.bit_count, default=0)

    def _needed(self, ways: dict[CardSet, CardSet]) -> Needed:
        cards = 0
        for kept, outs in ways.items():
            if not kept & ~self.seven and kept != self.seven:
                cards |= outs & ~self._joker
        return Needed(cards & self._live, cards & ~self._live)
