"""Where the player knows the cards to be."""

from games.bots.expert.choosing import Thought
from games.bots.expert.features.pack import Faces, in_suit_at, same_rank
from games.engine.cards import Card, Cards


class Whereabouts:
    def __init__(self, thought: Thought) -> None:
        self._thought, self._memory = thought, thought.memory
        self._next_player = thought.memory.rivals[0]

    def unseen_copies(self, card: Card) -> int:
        return sum(faces >> self._thought.places[card] & 1 for faces in self._memory.unseen)

    def may_be_drawn(self) -> Cards:
        """What the next card from the stock can be."""
        memory = self._memory
        if not memory.stock_size:
            return self._names(memory.pile)
        if not memory.restocked:
            return self._names(memory.unseen[0])
        # With twins, the one that went into the new stock may be the one that is now seen.
        seen = memory.pile | self._faces(self._thought.turn.deck.unpack(self._thought.turn.eight))
        return self._names(memory.unseen[0] & memory.restocked & ~seen)

    def taken_with(self, card: Card) -> Cards:
        """What the next player took and still holds, and goes with the card."""
        return self._names(self._next_player.shown & self._kin(card))

    def refused_with(self, card: Card) -> Cards:
        """What the next player passed over or discarded, and goes with the card."""
        trail = self._next_player
        return self._names((trail.passed | trail.discarded) & self._kin(card))

    def danger_of(self, card: Card) -> float:
        return self._thought.reading.wanted[self._thought.places[card]]

    def goes_with(self, card: Card, others: Cards) -> bool:
        """Whether it could share a meld of three with one of them that is no joker."""
        return bool(self._kin(card) & self._faces(others))

    def _kin(self, card: Card) -> Faces:
        pack, face = self._thought.pack, self._faces((card,))
        return same_rank(face, pack) | in_suit_at(1, face, pack) | in_suit_at(2, face, pack)

    def _faces(self, cards: Cards) -> Faces:
        return sum({1 << self._thought.places[card] for card in cards})

    def _names(self, faces: Faces) -> Cards:
        return tuple(card for card, place in self._thought.places.items() if faces >> place & 1)
