"""A seat's turn: its cards as bits, and the moves that it can make."""

from functools import cached_property

from games.engine.cards import CardSet, deck_for, together, with_twins
from games.engine.closing import Close, closing_cards
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import Observation
from games.engine.rules import HAND_SIZE
from games.engine.state import Phase


class NotOnTurn(ValueError):
    """The observation is not that of a seat which must draw or discard."""


class Turn:
    def __init__(self, seen: Observation) -> None:
        if seen.seat is None or seen.seat != seen.turn:
            raise NotOnTurn
        self.seen = seen
        self.seat: int = seen.seat
        self.deck = deck_for(seen.rules)
        self.hand: CardSet = self.deck.pack(seen.hand)
        top = self.deck.pack([seen.top_discard] if seen.top_discard else [])
        self.top: CardSet = together(self.hand, top) ^ self.hand
        """With a bit of its own, even if its twin is in the hand."""
        self.must_draw = seen.phase is Phase.DRAW

    @property
    def spare(self) -> CardSet:
        """What can go without looking absurd: no joker, and not the card just taken or its twin."""
        taken = self.seen.events[-1].card if self.seen.events else None
        return self.hand & ~self.deck.joker & ~with_twins(self.deck.pack([taken] if taken else []))

    @property
    def eight(self) -> CardSet:
        """Before a draw, the hand as it would be with the top discard."""
        return self.hand | self.top if self.must_draw else self.hand

    @cached_property
    def closes(self) -> dict[CardSet, Close]:
        """The cards with which the eight could close in this turn, the best first."""
        if self.seen.is_too_early_to_close or self.eight.bit_count() == HAND_SIZE:
            return {}
        return closing_cards(self.eight, self.deck)

    def draw(self, pile: Pile) -> Move:
        return Move(Kind.DRAW, self.seat, pile=pile)

    def discard(self, card: CardSet) -> Move:
        return Move(Kind.DISCARD, self.seat, card=self.deck.unpack(card)[0])

    def close(self, card: CardSet) -> Move:
        return Move(Kind.CLOSE, self.seat, card=self.deck.unpack(card)[0])
