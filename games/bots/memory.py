"""What a seat remembers of the round: where cards went, and what each player did."""

from functools import reduce

from games.bots.shapes import shapes_for
from games.bots.turn import Turn
from games.engine.cards import TWIN_SHIFT, CardSet, together
from games.engine.moves import Kind
from games.engine.rules import HAND_SIZE


class Trail:
    """What one player was seen to do."""

    def __init__(self) -> None:
        self.shown: CardSet = 0
        """Taken from the discard pile and still held."""
        self.discarded: CardSet = 0
        self.passed: CardSet = 0
        """Left on top of the pile for a draw from the stock."""
        self.discards: list[CardSet] = []
        self.turns_since_taking = 0


class Memory:
    def __init__(self, seats: int, first_discard: CardSet, stock_size: int) -> None:
        self.trails = [Trail() for _ in range(seats)]
        self.pile = [first_discard]
        self.stock_size = stock_size
        self.restocked: CardSet = 0
        """The cards of the last new stock that have not been seen again."""
        self.unseen: CardSet = 0
        """In the stock or in another hand, and nobody has shown which."""

    def draw_from_stock(self, seat: int) -> None:
        self.trails[seat].passed |= sum(self.pile[-1:])
        self.trails[seat].turns_since_taking += 1
        if not self.stock_size:
            self.stock_size = len(self.pile) - 1
            self.restocked = reduce(together, self.pile[:-1], 0)
            del self.pile[:-1]
        self.stock_size -= 1

    def take(self, seat: int, card: CardSet) -> None:
        self.trails[seat].shown = together(self.trails[seat].shown, card)
        self.trails[seat].turns_since_taking = 0
        del self.pile[-1:]

    def discard(self, seat: int, card: CardSet) -> None:
        self.trails[seat].shown = _less(self.trails[seat].shown, card)
        self.trails[seat].discards.append(card)
        self.trails[seat].discarded |= card
        self.restocked = _less(self.restocked, card)
        self.pile.append(card)


def recall(turn: Turn) -> Memory:
    seen, deck = turn.seen, turn.deck
    leavers = [event for event in seen.events if event.kind in (Kind.RESIGN, Kind.FORFEIT)]
    dealt = len(leavers) + len([size for size in seen.hand_sizes if size])
    stock_size = len(deck.cards) - HAND_SIZE * dealt - 1
    memory = Memory(len(seen.players), deck.pack([seen.first_discard]), stock_size)
    for event in seen.events:
        if event.card and event.kind is Kind.DISCARD:
            memory.discard(event.seat, deck.pack([event.card]))
        elif event.card:
            memory.take(event.seat, deck.pack([event.card]))
        elif event.kind is Kind.DRAW:
            memory.draw_from_stock(event.seat)
    others = [trail.shown for seat, trail in enumerate(memory.trails) if seat != turn.seat]
    top = deck.pack([seen.top_discard] if seen.top_discard else [])
    placed = reduce(together, [*memory.pile[:-1], top, *others], turn.hand)
    # `placed` gives a lone card the lower bit, and so must what is unseen.
    unseen = shapes_for(deck).cards & ~placed
    memory.unseen = deck.pack(deck.unpack(unseen)) if deck.has_twins else unseen
    return memory


def _less(cards: CardSet, face: CardSet) -> CardSet:
    """Without one card of this face, if there is one."""
    twin = face << TWIN_SHIFT
    return cards & ~(twin if cards & twin else face)
