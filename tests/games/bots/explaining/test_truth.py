"""Each of the coach's sentences, checked against the plain scorer and the true state."""

from collections import Counter
from functools import cache
from itertools import combinations, count, islice
from random import Random

import pytest

from games.bots.explaining.comparing import facts_for
from games.bots.explaining.decision import Decision
from games.bots.explaining.facts import Topic
from games.bots.explaining.hinting import hint_for
from games.bots.levels import Level, choose
from games.engine.house_rules import PRESETS
from games.engine.moves import Kind, Pile
from games.engine.observation import observe
from games.engine.play import apply
from tests.brute_force import BruteForce, dense_cards, without
from tests.positions import house, new_game

pytestmark = pytest.mark.exhaustive

POSITIONS = 2000
ONLY_UNDER = {
    Topic.NO_USE: (),
    Topic.TWO_JOKERS: ("conga",),
    Topic.JOKER_MUST_GO: ("conga",),
    Topic.READY: ("argentina", "conga"),
}
RARE = {Topic.CHINCHON, Topic.DRAWS_GONE, Topic.CLOSING_GONE, Topic.READY, Topic.BREAKS}
"""These are not met under every preset. `test_reasons.py` has a position for each."""


class Plain(BruteForce):
    def __init__(self, rules):
        super().__init__(rules)
        self.is_meld, self.melded = cache(self.is_meld), cache(self.melded)

    def melds(self, hand):
        """Only cards of one rank or one suit are tried together, and with any jokers."""
        kinds = {kind: [] for card in hand for kind in (card[:-1], card[-1])}
        for card in hand:
            for kind in kinds if card in self.jokers else (card[:-1], card[-1]):
                kinds[kind].append(card)
        melds_among = super().melds
        return [meld for cards in kinds.values() if len(cards) > 2 for meld in melds_among(cards)]

    def melded(self, cards):
        """The most cards in melds, of the seven that are kept."""
        sizes = [len(cards) - len(left) for _, left in self.layouts(cards)]
        return max(size for size in sizes if size < 8)

    def best_close(self, eight):
        """As a score, with -100 for a Chinchón. None if there is none."""
        lefts = [sorted(map(self.worth.get, left))[:-1] for _, left in self.layouts(eight)]
        if min(map(sum, lefts)) > self.rules.close_at_most:
            return None
        scores = {self.closing_score(without(eight, [card])) for card in eight} - {None}
        return -100 if "chinchon" in scores else min(scores, default=None)

    def draws(self, seven):
        return {card: tuple(sorted((*seven, card))) for card in without(self.deck, seven)}

    def melding(self, seven):
        now = self.melded(seven)
        return {card for card, eight in self.draws(seven).items() if self.melded(eight) > now}

    def closing(self, seven):
        draws = self.draws(seven).items()
        return {card for card, eight in draws if self.best_close(eight) is not None}

    def goes_with(self, card, other):
        if self.jokers & {card, other}:
            return False
        thirds = without(self.deck, [card])
        return card == other or any(
            self.is_meld((card, other, third)) for third in thirds if third not in self.jokers
        )


class Claim:
    """Says whether each fact of one move is true, in the order in which they are shown."""

    def __init__(self, plain, state, move):
        self.plain, self.state, self.move = plain, state, move
        self.hand, self.top = state.round.hands[move.seat], observe(state, None).top_discard
        self.eight = tuple(sorted((*self.hand, self.top)[:8]))
        self.named = self.top if move.pile is Pile.STOCK else move.card
        self.seven = self.named and without(self.eight, [self.named])
        self.listed = None

    def holds(self, fact):
        return getattr(self, fact.topic)(
            fact.cards, *([] if fact.points is None else [fact.points])
        )

    def has(self, cards):
        return Counter(cards) <= Counter(self.seven or self.eight)

    def chinchon(self, cards):
        return self.closes(cards, "chinchon")

    def closes(self, cards, points):
        is_in_time = not observe(self.state, self.move.seat).is_too_early_to_close
        return is_in_time and self.has(cards) and self.plain.closing_score(cards) == points

    def joker(self, cards):
        return cards and self.has(cards) and self.plain.jokers >= set(cards)

    def two_jokers(self, _):
        jokers = [card for card in self.eight if card in self.plain.jokers]
        return len(jokers) > 1 and not self.plain.rules.close_with_two_jokers

    def meld(self, cards):
        return self.has(cards) and self.plain.is_meld(cards)

    def breaks(self, cards):
        is_held = Counter(cards) <= Counter(self.eight) and self.move.card in cards
        return is_held and self.plain.is_meld(cards) and self.loses_a_meld()

    def loses_a_meld(self):
        return self.plain.melded(self.seven) < self.plain.melded(self.eight)

    def points(self, cards, points):
        return cards == self.plain.best_left(self.seven) and points == self.plain.points(cards)

    def fewest_points(self, _):
        lefts = [self.plain.best_left(seven) for seven in combinations(self.eight, 7)]
        fewest = min(map(self.plain.points, lefts))
        return self.plain.points(self.plain.best_left(self.seven)) == fewest

    def loner(self, _):
        return not self.plain.jokers & set(self.eight) and self.is_the_dearest_loner()

    def loner_but_for_a_joker(self, _):
        return self.plain.jokers & set(self.eight) and self.is_the_dearest_loner()

    def is_the_dearest_loner(self):
        plain, eight = self.plain, self.eight
        melded = without(eight, plain.best_left(eight))
        loners = [
            card
            for card in set(eight) - plain.jokers - set(melded)
            if not any(plain.goes_with(card, other) for other in without(eight, [card]))
        ]
        return self.named in loners and plain.worth[self.named] == max(map(plain.worth.get, loners))

    def keep(self, cards):
        (self.named,) = cards
        return self.has(cards)

    def then_discard(self, cards):
        self.named, self.seven = cards[0], without(self.eight, cards)
        return self.move.pile is Pile.DISCARD and cards[0] in self.hand

    def cheaper(self, _):
        return self.plain.worth[self.top] < self.plain.worth[self.named]

    def draws(self, cards):
        self.listed = self.plain.melding(self.seven)
        return self.can_come(cards) and self.listed >= set(cards)

    def closing(self, cards):
        self.listed = self.plain.closing(self.seven)
        is_now = self.move.pile is Pile.STOCK
        is_in_time = not (is_now and observe(self.state, self.move.seat).is_too_early_to_close)
        return is_in_time and self.can_come(cards) and self.listed >= set(cards)

    def joker_must_go(self, _):
        jokers = {"1j", "2j"}
        held = sum(card in jokers for card in self.seven)
        return all(
            sum(card in jokers for card in seven) < held
            for eight in self.plain.draws(self.seven).values()
            for seven in combinations(eight, 7)
            if self.plain.closing_score(seven) is not None
        )

    def ready(self, _):
        return self.plain.closing_score(self.seven) is not None

    def no_draws(self, _):
        return not self.plain.melding(self.seven)

    def no_closing(self, _):
        return not self.plain.closing(self.seven)

    def gone(self, cards):
        return self.are_gone(cards) and self.listed >= set(cards)

    def draws_gone(self, cards):
        return self.are_gone(cards) and self.plain.melding(self.seven) == set(cards)

    def closing_gone(self, cards):
        return self.are_gone(cards) and self.plain.closing(self.seven) == set(cards)

    def all_seven(self, cards):
        plain, eights = self.plain, self.plain.draws(self.seven)
        now = plain.best_close(self.eight)
        return self.can_come(cards) and all(
            plain.melded(eights[card]) == 7 and plain.best_close(eights[card]) < now
            for card in cards
        )

    def long_run(self, cards):
        sevens = combinations((*self.seven, *cards), 7)
        runs = [seven for seven in sevens if self.plain.closing_score(seven) == "chinchon"]
        return self.can_come(cards) and any(set(run) >= set(cards) for run in runs)

    def joker_run(self, cards):
        return self.can_come(cards) and all(
            any(self.plain.standing_in(run) is not None for run in combinations(eight, 7))
            for eight in map(self.plain.draws(self.seven).get, cards)
        )

    def wanted(self, cards):
        taken = [event.card for event in self.of_the_next_player() if event.pile is Pile.DISCARD]
        return self.go_with_the_card(cards, taken)

    def unwanted(self, cards):
        refused, top = [], self.state.round.first_discard
        for event in self.state.round.events:
            top = event.card if event.kind is Kind.DISCARD else top
            if event in self.of_the_next_player() and event.pile is not Pile.DISCARD:
                refused.append(top)
        return self.go_with_the_card(cards, refused)

    def go_with_the_card(self, cards, among):
        fitting = all(self.plain.goes_with(card, self.named) for card in cards)
        return cards and fitting and set(cards) <= set(among)

    def of_the_next_player(self):
        seat = self.state.in_turn_order(self.move.seat)[1]
        return [event for event in self.state.round.events if event.seat == seat]

    def melds_with_the_top(self):
        groups = (group for size in range(2, 8) for group in combinations(self.hand, size))
        return [group for group in groups if self.plain.is_meld((*group, self.top))]

    def no_meld(self, cards):
        return cards == (self.top,) and not self.melds_with_the_top()

    def in_use(self, cards):
        melded, melds = (
            without(self.hand, self.plain.best_left(self.hand)),
            self.melds_with_the_top(),
        )
        return melds and set(cards) <= set(melded) and all(set(cards) & set(each) for each in melds)

    def stock(self, cards):
        this = self.state.round
        possible = self.hidden() if this.stock else this.discards[:-1]
        return cards and set(cards) <= set(possible) & self.plain.melding(self.seven)

    def hidden(self):
        this = self.state.round
        return sum((hand for seat, hand in enumerate(this.hands) if seat != this.turn), this.stock)

    def can_come(self, cards):
        return cards and set(cards) <= set(self.hidden())

    def are_gone(self, cards):
        this = self.state.round
        thrown = {this.first_discard, self.named, *(event.card for event in this.events)}
        return cards and set(cards) <= thrown - set(this.stock)


def with_a_dense_hand(state, chance):
    deck = without(dense_cards(chance, BruteForce(state.setup.rules)), state.round.discards)
    rest = chance.sample(deck[7:], len(deck) - 7)
    hands = [deck[:7], *(tuple(rest.pop() for _ in range(7)) for _ in state.players[1:])]
    return state.with_round(hands=tuple(hands), stock=tuple(rest))


def positions(rules, chance):
    """Of rounds of every size. Some have a hand that is rich in melds."""
    for seed in count():
        state = new_game(chance.choice([2, 2, 2, 3, 4, 4, 6]), seed=seed, rules=rules)
        for seat in state.seats_in:
            state = state.with_player(seat, total=chance.randrange(95))
        if chance.random() < 0.6:
            state = with_a_dense_hand(state, chance)
        while state.turn is not None:
            yield state
            level = Level.NORMAL if state.turn else Level.EASY
            state = apply(state, choose(level, observe(state, state.turn), chance))


@pytest.mark.parametrize("preset", PRESETS)
def test_every_sentence_is_true(preset):
    chance, plain_for, said = Random(preset), cache(Plain), set()
    for state in islice(positions(house(preset), chance), POSITIONS):
        plain, decision = plain_for(state.setup.rules), Decision(observe(state, state.turn))
        (hinted, hint), worse = hint_for(decision), chance.choice(decision.moves[1:])
        compared = facts_for(decision, decision.best, worse)
        for move, facts in (
            (hinted, hint),
            (decision.best, [fact for fact in compared if not fact.is_of_other]),
            (worse, [fact for fact in compared if fact.is_of_other]),
        ):
            claim = Claim(plain, state, move)
            for fact in facts:
                assert claim.holds(fact), f"{claim.hand} {claim.top} {move} {fact}"
                said.add(fact.topic)
        if hinted.kind is Kind.DISCARD and Claim(plain, state, hinted).loses_a_meld():
            assert (hint[0].topic, len(hint) > 1) == (Topic.BREAKS, True), state.round.hands
        assert Topic.POINTS not in [fact.topic for fact in hint]
    assert said >= {topic for topic in Topic if preset in ONLY_UNDER.get(topic, PRESETS)} - RARE
