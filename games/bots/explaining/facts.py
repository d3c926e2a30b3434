"""The facts that speak for one move against another.

A fact is given only if its term raises the expert's value, and the cards show that it is so.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from games.bots.explaining.decision import Decision
from games.bots.explaining.outlook import Needed, Outlook
from games.bots.explaining.terms import Term, gains
from games.bots.instinct import makes_a_meld
from games.bots.shapes import in_suit_at, same_rank
from games.engine.cards import Cards, CardSet, faces
from games.engine.closing import Close
from games.engine.melds import arranged
from games.engine.moves import Move, Pile

MOST_FACTS = 2
# In points. A term that makes less of a difference is not why a move was chosen.
SMALLEST_GAIN = 0.1


class Topic(StrEnum):
    """Each member says what a fact's `cards` are."""

    CHINCHON = "chinchon"
    """The run with which the move wins the game."""
    CLOSES = "closes"
    """The hand with which the move closes, for `points`."""
    JOKER = "joker"
    """The joker that only this move has."""
    MELD = "meld"
    """The meld that only this move has."""
    POINTS = "points"
    """Those left outside melds, which cost `points`."""
    DRAWS = "draws"
    """The draws that would meld more."""
    CLOSING = "closing"
    """The draws with which the hand could close."""
    ALL_SEVEN = "all_seven"
    """The draws that would meld all seven cards."""
    LONG_RUN = "long_run"
    """What a run of seven lacks."""
    WANTED = "wanted"
    """What the next player took, which goes with the other move's discard."""
    UNWANTED = "unwanted"
    """What the next player refused, which goes with this move's discard."""
    NO_USE = "no_use"
    """The top discard, which makes no meld."""
    STOCK = "stock"
    """The draws from the stock that would meld more."""


@dataclass(frozen=True, slots=True)
class Fact:
    topic: Topic
    cards: Cards
    points: int | None = None
    other_cards: Cards = ()
    """The same for the other move."""
    other_points: int | None = None
    gone: Cards = ()
    """What the other move needs and cannot get."""


def facts_for(decision: Decision, better: Move, worse: Move) -> list[Fact]:
    """The weightiest first. None if the difference cannot be explained."""
    return _Comparison(decision, better, worse).facts()[:MOST_FACTS]


def fact_for_a_hint(decision: Decision) -> Fact:
    """What speaks for the best move against the nearest other that it can be told from."""
    for other in decision.moves[1:]:
        if facts := facts_for(decision, decision.best, other):
            return facts[0]
    # No move is worse for a reason that shows, so the hint says what this one leaves.
    deck, layout = decision.turn.deck, decision.outlook(decision.best).layout
    if layout.left:
        return Fact(Topic.POINTS, deck.unpack(layout.left), layout.points)
    return Fact(Topic.MELD, arranged(layout.melds[0], deck))


class _Comparison:
    def __init__(self, decision: Decision, better: Move, worse: Move) -> None:
        self.decision, self.better, self.worse = decision, better, worse
        self.deck, self.names = decision.turn.deck, decision.turn.deck.unpack
        self.this, self.other = decision.outlook(better), decision.outlook(worse)

    def facts(self) -> list[Fact]:
        decision = self.decision
        other_close = decision.close_after(self.worse)
        if close := decision.close_after(self.better):
            return self._for_closing(close, other_close)
        if other_close:
            return self._for_playing_on(other_close)
        if self.better.pile is Pile.STOCK:
            return self._for_the_stock()
        high, low = (decision.options[move].outcome for move in (self.better, self.worse))
        assert isinstance(high, tuple)
        assert isinstance(low, tuple)
        by_term: dict[Term, Callable[[], Fact | None]] = {
            Term.POINTS: self._points,
            Term.MELDS: self._meld,
            Term.JOKER: self._joker,
            Term.DRAWS: lambda: self._more(Topic.DRAWS, Outlook.to_meld),
            Term.CLOSING: lambda: self._more(Topic.CLOSING, Outlook.to_close),
            Term.LONG_RUN: self._long_run,
            Term.DANGER: self._danger,
        }
        weighed = gains(high, low, decision.position.model)
        # A joker or a meld shows in the points and the draws too, and is the plainer cause.
        terms = sorted(weighed, key=lambda term: (term is not Term.JOKER, term is not Term.MELDS))
        found = (by_term[term]() for term in terms if weighed[term] >= SMALLEST_GAIN)
        facts = [fact for fact in found if fact]
        # The draws that close would be listed again among those that meld.
        closes = any(fact.topic is Topic.CLOSING for fact in facts)
        return [fact for fact in facts if not (closes and fact.topic is Topic.DRAWS)]

    def _for_closing(self, close: Close, other: Close | None) -> list[Fact]:
        melded = [card for meld in close.layout.melds for card in arranged(meld, self.deck)]
        hand = (*melded, *self.names(close.layout.left))
        if close.chinchon:
            return [] if other and other.chinchon else [Fact(Topic.CHINCHON, hand)]
        if other and other.points <= close.points:
            return []
        return [Fact(Topic.CLOSES, hand, close.points, other_points=other and other.points)]

    def _for_playing_on(self, close: Close) -> list[Fact]:
        if lacking := self.this.to_a_long_run():
            return [Fact(Topic.LONG_RUN, self.names(lacking))]
        live = self.this.to_close_with_seven().live
        return [Fact(Topic.ALL_SEVEN, self.names(live))] if live and close.layout.left else []

    def _for_the_stock(self) -> list[Fact]:
        turn, facts = self.decision.turn, []
        if not (turn.top & self.deck.joker or makes_a_meld(turn.top, turn.hand, self.deck)):
            facts.append(Fact(Topic.NO_USE, self.names(turn.top)))
        if live := self.this.to_meld().live:
            facts.append(Fact(Topic.STOCK, self.names(live)))
        return facts

    def _points(self) -> Fact | None:
        this, other = self.this.layout, self.other.layout
        if not (this.left and this.points < other.points):
            return None
        cards, other_cards = self.names(this.left), self.names(other.left)
        return Fact(Topic.POINTS, cards, this.points, other_cards, other.points)

    def _meld(self) -> Fact | None:
        own = [meld for meld in self.this.layout.melds if meld & ~self.other.seven]
        if own and self.this.melded > self.other.melded:
            return Fact(Topic.MELD, arranged(own[0], self.deck))
        return None

    def _joker(self) -> Fact | None:
        this, other = (each.seven & self.deck.joker for each in (self.this, self.other))
        if this.bit_count() > other.bit_count():
            return Fact(Topic.JOKER, self.names(this & ~other))
        return None

    def _more(self, topic: Topic, needs: Callable[[Outlook], Needed]) -> Fact | None:
        this, other = needs(self.this), needs(self.other)
        if this.live.bit_count() <= other.live.bit_count():
            return None
        gone = self.names(other.gone & ~this.gone)
        return Fact(topic, self.names(this.live), other_cards=self.names(other.live), gone=gone)

    def _long_run(self) -> Fact | None:
        this, other = self.this.to_a_long_run(), self.other.to_a_long_run()
        is_nearer = this and (not other or this.bit_count() < other.bit_count())
        return Fact(Topic.LONG_RUN, self.names(this)) if is_nearer else None

    def _danger(self) -> Fact | None:
        receiver = self.decision.position.reading.rivals[0]
        safe, risky = self.decision.given_up(self.better), self.decision.given_up(self.worse)
        if self.decision.turn.must_draw or receiver.danger(safe) >= receiver.danger(risky):
            return None
        if taken := faces(receiver.trail.shown) & self._kin(risky):
            return Fact(Topic.WANTED, self.names(taken), other_cards=self.names(risky))
        if refused := (receiver.trail.passed | receiver.trail.discarded) & self._kin(safe):
            return Fact(Topic.UNWANTED, self.names(refused))
        return None

    def _kin(self, card: CardSet) -> CardSet:
        """The cards that can be in a meld of three with this one."""
        face = faces(card)
        return (same_rank(face) | in_suit_at(1, face) | in_suit_at(2, face)) & ~self.deck.joker
