"""What a seat remembers of the round: where cards went, and what each player did."""

from games.bots.shapes import shapes_for
from games.bots.turn import Turn
from games.engine.cards import CardSet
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
            self.stock_size, self.restocked = len(self.pile) - 1, sum(self.pile[:-1])
            del self.pile[:-1]
        self.stock_size -= 1

    def take(self, seat: int, card: CardSet) -> None:
        self.trails[seat].shown |= card
        self.trails[seat].turns_since_taking = 0
        del self.pile[-1:]

    def discard(self, seat: int, card: CardSet) -> None:
        self.trails[seat].shown &= ~card
        self.trails[seat].discards.append(card)
        self.trails[seat].discarded |= card
        self.restocked &= ~card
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
    placed = turn.hand | turn.top
    for cards in memory.pile + [trail.shown for trail in memory.trails]:
        placed |= cards
    memory.unseen = shapes_for(deck).cards & ~placed
    return memory
