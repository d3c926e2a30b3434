"""A draw or discard to be made: every legal move, its value, and the cards that it leaves."""

from functools import cached_property

from games.bots import expert
from games.bots.explaining.outlook import Outlook, plans_with_any_card
from games.bots.model import load_model
from games.bots.plans import Plans
from games.bots.position import Position
from games.bots.turn import Turn
from games.engine.cards import CardSet, single_cards, with_twins
from games.engine.closing import Close
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import Observation


class Decision:
    def __init__(self, seen: Observation) -> None:
        self.turn = Turn(seen)
        self.position = Position(self.turn, load_model())
        self.options = expert.every_option(self.position)
        self.moves = sorted(self.options, key=lambda move: -self.options[move].value)
        """The best first."""
        self.best = self.moves[0]

    def cost_of(self, move: Move) -> float:
        return self.options[self.best].value - self.options[move].value

    @property
    def chance_of_winning(self) -> float:
        return self.position.stakes.chance_after(self.options[self.best].value)

    def outlook(self, move: Move) -> Outlook:
        return Outlook(self.position.hand ^ self.given_up(move), self._plans, self.position.reading)

    def given_up(self, move: Move) -> CardSet:
        """The one of the eight cards that is not kept. To draw from the stock gives up the top."""
        card = self._ending(move).card
        if card is None:
            return self.turn.top
        return single_cards(self.position.hand & with_twins(self.turn.deck.pack([card])))[-1]

    def close_after(self, move: Move) -> Close | None:
        if self._ending(move).kind is not Kind.CLOSE:
            return None
        return self.turn.closes(self.position.hand)[self.given_up(move)]

    def _ending(self, move: Move) -> Move:
        """Taking the top discard is valued together with the best way to end that turn."""
        return self._after_taking if move.pile is Pile.DISCARD else move

    @cached_property
    def _after_taking(self) -> Move:
        return expert.best(expert.endings(self.position))

    @cached_property
    def _plans(self) -> Plans:
        return plans_with_any_card(self.position.hand, self.position.reading.shapes)
