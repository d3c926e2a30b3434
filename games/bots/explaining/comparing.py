"""The facts that speak for one move against another.

A reason is given only if the cards show it. But for a joker or a meld, its term must also raise
the expert's value.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from games.bots.expert.features.rows import Term
from games.bots.explaining.decision import Decision
from games.bots.explaining.facts import Fact, Topic
from games.bots.explaining.outlook import Needed, most_in_melds
from games.bots.explaining.terms import gains
from games.engine.cards import Cards, faces
from games.engine.closing import Close, keeps_too_many_jokers
from games.engine.melds import arranged, melds_in
from games.engine.moves import Kind, Move, Pile

MOST_REASONS = 2
# In points. A term that makes less of a difference is not why a move was chosen.
SMALLEST_GAIN = 0.1
FEWEST_POINTS_SAVED = 3

Reason = list[Fact]
"""Its first fact names it. It is empty if the cards show no such reason."""


def facts_for(decision: Decision, better: Move, worse: Move) -> list[Fact]:
    """The weightiest first. There are none if the difference cannot be explained."""
    comparison = Comparison(decision, better, worse)
    facts = comparison.with_discards([fact for each in comparison.reasons() for fact in each])
    # Or such a hand would look ready to close.
    has_too_many = keeps_too_many_jokers(decision.outlook(better).seven, decision.turn.deck)
    is_untold = better.kind is Kind.DISCARD and Fact(Topic.JOKER_MUST_GO) not in facts
    return [*facts, Fact(Topic.JOKER_MUST_GO)] if facts and has_too_many and is_untold else facts


def _of_other(*facts: Fact) -> Reason:
    return [replace(fact, is_of_other=True) for fact in facts]


class Comparison:
    def __init__(self, decision: Decision, better: Move, worse: Move) -> None:
        self._decision, self._better, self._worse = decision, better, worse
        self._turn, self._deck = decision.turn, decision.turn.deck
        self._this, self._other = decision.outlook(better), decision.outlook(worse)

    def reasons(self) -> list[Reason]:
        other_close = self._decision.close_after(self._worse)
        if close := self._decision.close_after(self._better):
            found = [self._for_closing(close, other_close)]
        elif other_close:
            found = [self._for_playing_on(other_close)]
        elif self._better.pile is Pile.STOCK:
            found = [self._against_the_top(), self._for_the_stock()]
        else:
            found = self._by_terms()
        return [reason for reason in found if reason][:MOST_REASONS]

    def with_discards(self, facts: list[Fact]) -> list[Fact]:
        """What is said of a hand after taking holds only with the discard that follows."""
        needs_none = (Topic.CHINCHON, Topic.CLOSES, Topic.JOKER, Topic.MELD)
        is_of_other = self._worse.pile is Pile.DISCARD
        taking = self._worse if is_of_other else self._better
        for place, fact in enumerate(facts if taking.pile is Pile.DISCARD else []):
            if fact.is_of_other == is_of_other and fact.topic not in needs_none:
                then = Fact(
                    Topic.THEN_DISCARD, (self._decision.card_of(taking),), None, is_of_other
                )
                return [*facts[:place], then, *facts[place:]]
        return facts

    def _by_terms(self) -> list[Reason]:
        by_term: dict[Term, Callable[[], Reason]] = {
            Term.POINTS: self._cheaper if self._turn.must_draw else self._points,
            Term.MELDS: self._meld,
            Term.JOKER: self._joker,
            Term.DRAWS: self._more_draws,
            Term.CLOSING: self._nearer_a_close,
            Term.LONG_RUN: self._long_run,
            Term.DANGER: self._danger,
        }
        weighed = gains(*map(self._decision.row_of, (self._better, self._worse)))
        # That term also holds the points after a draw, and those are a matter of the draws.
        saved = self._other.layout.points - self._this.layout.points
        weighed[Term.POINTS] = min(weighed[Term.POINTS], saved / 2)
        terms = [term for term in weighed if weighed[term] >= SMALLEST_GAIN]
        terms.sort(key=lambda term: -weighed[term])
        # A joker or a meld shows in the points and the draws too, and is the plainer cause.
        terms = list(dict.fromkeys([Term.JOKER, Term.MELDS, *terms]))
        found = {term: by_term[term]() for term in terms}
        # The draws that close would be listed again among those that meld.
        if found.get(Term.CLOSING):
            found.pop(Term.DRAWS, None)
        return list(found.values())

    def _for_closing(self, close: Close, other: Close | None) -> Reason:
        if other and (other.chinchon or (other.points <= close.points and not close.chinchon)):
            return []
        return [self._closing(close), *(_of_other(self._closing(other)) if other else [])]

    def _closing(self, close: Close) -> Fact:
        melded = [card for meld in close.layout.melds for card in arranged(meld, self._deck)]
        hand = (*melded, *self._deck.unpack(close.layout.left))
        return (
            Fact(Topic.CHINCHON, hand) if close.chinchon else Fact(Topic.CLOSES, hand, close.points)
        )

    def _for_playing_on(self, close: Close) -> Reason:
        this, closing = self._this, _of_other(self._closing(close))
        best = next(iter(self._turn.closes.values()))
        if best.chinchon:
            return []
        if len(this.to_a_chinchon) == 1:
            return [Fact(Topic.LONG_RUN, this.to_a_chinchon), *closing]
        if this.to_a_run_of_seven and not best.is_run_of_seven:
            return [Fact(Topic.JOKER_RUN, this.to_a_run_of_seven), *closing]
        if cards := this.to_close_with_seven(better_than=best.points):
            return [Fact(Topic.ALL_SEVEN, cards), *closing]
        return [Fact(Topic.LONG_RUN, this.to_a_chinchon), *closing] if this.to_a_chinchon else []

    def _against_the_top(self) -> Reason:
        turn, deck = self._turn, self._deck
        if turn.top & deck.joker:
            return []
        melds = [meld for meld in melds_in(turn.eight, deck) if faces(meld) & faces(turn.top)]
        if not melds:
            return [Fact(Topic.NO_MELD, deck.unpack(turn.top))]
        in_use = turn.hand ^ self._this.layout.left
        needed = [meld & in_use for meld in melds]
        if all(needed) and most_in_melds(turn.eight, deck) <= self._this.melded:
            cards = dict.fromkeys(card for each in needed for card in deck.unpack(each))
            return [Fact(Topic.IN_USE, tuple(cards))]
        return []

    def _for_the_stock(self) -> Reason:
        possible, needed = self._decision.whereabouts.may_be_drawn(), self._this.to_meld
        cards = tuple(card for card in possible if card in needed.unseen + needed.gone)
        return [Fact(Topic.STOCK, cards)] if cards else []

    def _cheaper(self) -> Reason:
        deck, thrown = self._deck, self._decision.card_of(self._better)
        is_dearer = deck.points(deck.pack([thrown])) > deck.points(self._turn.top)
        return [Fact(Topic.CHEAPER)] if is_dearer and not self._meld() else []

    def _points(self) -> Reason:
        this, other = self._this.layout, self._other.layout
        if not (this.left and this.points + FEWEST_POINTS_SAVED <= other.points):
            return []
        own, others = (
            Fact(Topic.POINTS, self._deck.unpack(each.left), each.points) for each in (this, other)
        )
        return [own, *_of_other(others)]

    def _meld(self) -> Reason:
        this, other, deck = self._this, self._other, self._deck
        held = Counter(deck.unpack(other.seven))
        own = [meld for meld in this.layout.melds if Counter(deck.unpack(meld)) - held]
        is_more = this.layout.left.bit_count() < other.layout.left.bit_count()
        return [Fact(Topic.MELD, arranged(own[0], deck))] if own and is_more else []

    def _joker(self) -> Reason:
        this, other = self._this, self._other
        if keeps_too_many_jokers(this.seven, self._deck):
            return []
        if keeps_too_many_jokers(other.seven, self._deck):
            return _of_other(Fact(Topic.TWO_JOKERS))
        kept = tuple(Counter(this.jokers) - Counter(other.jokers))
        return [Fact(Topic.JOKER, kept)] if len(this.jokers) > len(other.jokers) else []

    def _more_draws(self) -> Reason:
        # A hand with fewer melds has more ways to gain one, and that is no merit.
        if self._this.melded < self._other.melded:
            return []
        topics = Topic.DRAWS, Topic.DRAWS_GONE, Topic.NO_DRAWS
        return self._more(self._this.to_meld, self._other.to_meld, *topics)

    def _nearer_a_close(self) -> Reason:
        this, other = self._this, self._other
        if this.is_ready or other.is_ready:
            is_waiting = not other.is_ready and self._turn.seen.is_too_early_to_close
            return [Fact(Topic.READY)] if is_waiting else []
        reason = self._more(
            this.to_close, other.to_close, Topic.CLOSING, Topic.CLOSING_GONE, Topic.NO_CLOSING
        )
        # The stock's card comes in this turn, in which the rules may forbid a close.
        is_unfair = self._worse.pile is Pile.STOCK and self._turn.seen.is_too_early_to_close
        if reason and keeps_too_many_jokers(this.seven, self._deck):
            reason.insert(1, Fact(Topic.JOKER_MUST_GO))
        return [fact for fact in reason if not (is_unfair and fact.is_of_other)]

    def _more(
        self, this: Needed, other: Needed, some: Topic, all_gone: Topic, none: Topic
    ) -> Reason:
        if this.copies <= other.copies:
            return []
        if not other.unseen:
            others = [Fact(all_gone, other.gone) if other.gone else Fact(none)]
        else:
            # Before a draw, the top discard is still to be had.
            untold = this.gone + self._deck.unpack(self._turn.eight ^ self._turn.hand)
            gone = tuple(card for card in other.gone if card not in untold)
            others = [Fact(some, other.unseen), *([Fact(Topic.GONE, gone)] if gone else [])]
        return [Fact(some, this.unseen), *_of_other(*others)]

    def _long_run(self) -> Reason:
        this, other = self._this, self._other
        if _is_nearer(this.to_a_chinchon, other.to_a_chinchon):
            return [Fact(Topic.LONG_RUN, this.to_a_chinchon)]
        if not this.is_ready and len(this.to_a_run_of_seven) > len(other.to_a_run_of_seven):
            return [Fact(Topic.JOKER_RUN, this.to_a_run_of_seven)]
        return []

    def _danger(self) -> Reason:
        if self._turn.must_draw:
            return []
        known = self._decision.whereabouts
        safe, risky = map(self._decision.card_of, (self._better, self._worse))
        if known.danger_of(safe) >= known.danger_of(risky):
            return []
        if (taken := known.taken_with(risky)) and not known.taken_with(safe):
            return _of_other(Fact(Topic.WANTED, taken))
        refused = known.refused_with(safe)
        return [Fact(Topic.UNWANTED, refused)] if refused and not known.refused_with(risky) else []


def _is_nearer(lacking: Cards, other: Cards) -> bool:
    return bool(lacking) and (not other or len(lacking) < len(other))
