"""A draw or discard to be made: every legal move, its value, and the cards that it leaves."""

from games.bots.expert.choosing import Thought, best
from games.bots.expert.network import Array
from games.bots.explaining.outlook import Outlook
from games.bots.explaining.whereabouts import Whereabouts
from games.bots.turn import Turn
from games.engine.cards import Card, CardSet, single_cards, with_twins
from games.engine.closing import Close
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import Observation


class Decision:
    def __init__(self, seen: Observation) -> None:
        self.turn = Turn(seen)
        self.thought = Thought(self.turn)
        self.values, self.whereabouts = self.thought.values, Whereabouts(self.thought)
        self.moves = sorted(self.values, key=lambda move: -self.values[move])
        """The best first."""
        self.best = self.moves[0]
        self._outlooks: dict[CardSet, Outlook] = {}

    def cost_of(self, move: Move) -> float:
        return self.values[self.best] - self.values[move]

    @property
    def chance_of_winning(self) -> float:
        stakes = self.thought.stakes
        return min(max(stakes.middle + self.values[self.best] / stakes.scale, 0.0), 1.0)

    def outlook(self, move: Move) -> Outlook:
        seven = self.turn.eight ^ self._given_up(move)
        if seven not in self._outlooks:
            self._outlooks[seven] = Outlook(seven, self.turn.deck, self.whereabouts)
        return self._outlooks[seven]

    def close_after(self, move: Move) -> Close | None:
        is_close = self._ending(move).kind is Kind.CLOSE
        return self.turn.closes[self._given_up(move)] if is_close else None

    def card_of(self, move: Move) -> Card:
        """With which the turn ends. The stock has none."""
        card = self._ending(move).card
        assert card
        return card

    def row_of(self, move: Move) -> Array:
        return self.thought.rows[self._ending(move)]

    def _given_up(self, move: Move) -> CardSet:
        """The one of the eight cards that is not kept. To draw from the stock gives up the top."""
        if move.pile is Pile.STOCK:
            return self.turn.top
        twins = with_twins(self.turn.deck.pack([self.card_of(move)]))
        return single_cards(self.turn.eight & twins)[-1]

    def _ending(self, move: Move) -> Move:
        """Taking the top discard is valued together with the best way to end that turn."""
        return best(self.thought.endings) if move.pile is Pile.DISCARD else move
