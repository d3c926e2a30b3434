"""Whole random games keep the cards whole and the hidden ones hidden."""

import json
import random
import re
from functools import reduce

import pytest

from games.engine.closing import closing_cards
from games.engine.coming_back import awaited, offered_to
from games.engine.dealing import deal, start
from games.engine.layouts import best_layout
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import STANDARD
from games.engine.state import Phase
from games.engine.timeouts import timeout_moves
from tests.positions import least_useful, new_game, random_rules, view


def random_moves(state, chance):
    """Mostly sensible, so that rounds get closed, but any legal move may come."""
    luck, deck = chance.random(), state.setup.deck
    if luck < 0.004:
        return [Move(Kind.RESIGN, chance.choice(state.seats_in))]
    if luck < 0.02:
        return timeout_moves(state)
    if state.phase is Phase.RESULT:
        seat = chance.choice(awaited(state))
        return [
            Move(Kind.COME_BACK if seat in offered_to(state) and luck < 0.7 else Kind.READY, seat)
        ]
    cards = state.round.hands[state.turn]
    hand = deck.pack(cards)
    if state.phase is Phase.DRAW:
        top = deck.pack(state.round.discards[-1:])
        takes = top and (luck < 0.1 or not best_layout(hand | top, deck).left & top)
        return [Move(Kind.DRAW, state.turn, pile=Pile.DISCARD if takes else Pile.STOCK)]
    if closes := closing_cards(hand, deck):
        return [Move(Kind.CLOSE, state.turn, card=chance.choice(deck.unpack(sum(closes))))]
    spare = deck.unpack(best_layout(hand, deck).left)
    card = chance.choice(cards) if luck < 0.1 else least_useful(spare)
    return [Move(Kind.DISCARD, state.turn, card=card)]


def random_game(seed, limit):
    """Yields each move with the state after it. Every other seed has random house rules."""
    chance = random.Random(seed)
    rules = random_rules(chance) if seed % 2 else STANDARD
    state = new_game(seats=2 + seed % 3, limit=limit, seed=seed, rules=rules)
    while state.phase is not Phase.OVER:
        for move in random_moves(state, chance):
            state = apply(state, move)
            yield move, state


def leaked(sent, state, seat, turned_up):
    """The cards in what was sent that the seat has no right to know."""
    allowed = set(turned_up) | set(() if seat is None else state.round.hands[seat])
    if state.round.result:
        allowed.update(*(state.round.hands[each] for each in state.round.result.hands))
    return set(re.findall(r"\b\d{1,2}[oceb]\b", sent)) - allowed


@pytest.mark.parametrize(
    ("limit", "seeds"),
    [(1, range(1000)), (1, range(1000, 1900)), (50, range(100)), (100, range(100, 150))],
    ids=str,
)
def test_every_card_is_in_one_place_and_no_view_holds_a_hidden_one(limit, seeds):
    for seed in seeds:
        turned_up = {}
        for _, state in random_game(seed, limit):
            this = state.round
            closing = [this.closing_card] if this.closing_card else []
            assert sorted([*sum(this.hands, ()), *this.stock, *this.discards, *closing]) == sorted(
                state.setup.deck.cards
            )
            public = turned_up.setdefault(this.number, {this.first_discard})
            public.update(this.discards)
            # One viewer a move, in rotation; the last view goes to everyone.
            viewers = [*range(len(state.players)), None]
            if state.turn is not None:
                viewers = [viewers[state.seq % len(viewers)]]
            for seat in viewers:
                assert not leaked(json.dumps(view(state, seat)), state, seat, public)
        places = sorted(player.place for player in state.players if state.winner is not None)
        assert all(places.index(place) == place - 1 for place in places)
        assert state.winner is None or (places.count(1), state.players[state.winner].place) == (
            1,
            1,
        )


def test_a_planted_leak_is_found():
    state = new_game()
    sent = json.dumps(view(state, 0) | {"next": state.round.stock[0]})
    assert leaked(sent, state, 0, state.round.discards) == {state.round.stock[0]}


@pytest.mark.parametrize("seed", range(12))
def test_games_that_differ_only_in_hidden_cards_look_the_same(seed):
    chance = random.Random(seed)
    for _, state in random_game(seed, limit=50):
        this = state.round
        closing = [this.closing_card] if this.closing_card else []
        hidden_seats = [] if this.result else range(1, len(this.hands))
        hidden = [*this.stock, *closing, *(card for s in hidden_seats for card in this.hands[s])]
        chance.shuffle(hidden)
        twin = state.with_round(
            hands=tuple(
                tuple(hidden.pop() for _ in hand) if seat in hidden_seats else hand
                for seat, hand in enumerate(this.hands)
            ),
            closing_card=hidden.pop() if closing else None,
            stock=tuple(hidden),
        )
        for seat in (0, None):
            assert observe(twin, seat) == observe(state, seat)


@pytest.mark.parametrize("seed", range(12))
def test_a_game_replays_from_its_start_and_from_its_last_deal(seed):
    moves, states = zip(*random_game(seed, limit=100), strict=True)
    final = states[-1]
    assert reduce(apply, moves, start(final.setup)) == final

    states = (start(final.setup), *states)
    dealt = next(state for state in states if state.round.number == final.round.number)
    resumed = deal(final.setup, dealt.players, dealt.sheet, dealt.round.lead, dealt.seq)
    assert reduce(apply, moves[dealt.seq - 1 :], resumed) == final
