"""Whole random games keep the cards whole and the hidden ones hidden."""

import json
import random
import re
from dataclasses import replace
from functools import reduce
from itertools import pairwise

import pytest

from games.engine.cards import together
from games.engine.closing import closing_cards
from games.engine.coming_back import awaited, offered_to
from games.engine.dealing import start
from games.engine.layouts import best_layout
from games.engine.lengths import LENGTHS
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import STANDARD
from games.engine.state import Phase
from games.engine.storing import read_deal, read_rules, write_deal, write_rules
from games.engine.timeouts import timeout_moves
from tests.positions import (
    PRESETS_AND_DECKS,
    house,
    least_useful,
    new_game,
    position,
    random_rules,
    view,
)

pytestmark = pytest.mark.exhaustive

# By the number of decks: the seats and the length of each game.
TABLES = {
    "1": [
        (2, "r3"),
        (2, "1"),
        (3, "r5"),
        (3, "100"),
        (4, "50"),
        (4, "50"),
        (4, "70"),
        (4, "100"),
        (4, "150"),
    ],
    "2": [(2, "r7"), (3, "150"), (4, "100"), (5, "70"), (6, "r5"), (7, "1"), (8, "50")],
}


def random_moves(state, chance, resigning):
    """Mostly sensible, so that rounds get closed, but any legal move may come."""
    luck, deck = chance.random(), state.setup.deck
    if luck < resigning:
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
        drawn = together(hand, top)
        takes = top and (luck < 0.1 or not best_layout(drawn, deck).left & (drawn ^ hand))
        return [Move(Kind.DRAW, state.turn, pile=Pile.DISCARD if takes else Pile.STOCK)]
    if (closes := closing_cards(hand, deck)) and not observe(
        state, state.turn
    ).is_too_early_to_close:
        return [Move(Kind.CLOSE, state.turn, card=chance.choice(deck.unpack(sum(closes))))]
    spare = deck.unpack(best_layout(hand, deck).left)
    card = chance.choice(cards) if luck < 0.1 else least_useful(spare or cards)
    return [Move(Kind.DISCARD, state.turn, card=card)]


def played(state, seed, resigning=0.0005):
    """Yields each move with the state after it."""
    chance = random.Random(seed)
    while state.phase is not Phase.OVER:
        for move in random_moves(state, chance, resigning):
            state = apply(state, move)
            yield move, state


def random_game(seed, limit):
    """A game of two to four. Every other seed has random house rules."""
    rules = random_rules(random.Random(seed)) if seed % 2 else STANDARD
    return played(new_game(seats=2 + seed % 3, limit=limit, seed=seed, rules=rules), seed, 0.004)


def games_of(preset, decks):
    offset = PRESETS_AND_DECKS.index((preset, decks))
    for number, (seats, length) in enumerate(TABLES[decks]):
        limit, rounds = LENGTHS[length]
        # The fifth player brings the second deck without being asked.
        rules = house(preset, decks=decks if seats < 5 else 1)
        seed = 10 * offset + number
        yield list(played(new_game(seats, limit, seed, rules, rounds), seed))


@pytest.fixture(scope="module", params=PRESETS_AND_DECKS, ids="-".join)
def games(request):
    return list(games_of(*request.param))


def leaked(sent, state, seat, turned_up):
    """The cards in what was sent that the seat has no right to know.

    A name that runs on, as one that told twins apart would, is no card's and counts as well.
    """
    allowed = set(turned_up) | set(() if seat is None else state.round.hands[seat])
    if state.round.result:
        allowed.update(*(state.round.hands[each] for each in state.round.result.hands))
    return set(re.findall(r'\b\d{1,2}[ocebj][^" ]*', sent)) - allowed


def check_whole_and_hidden(game):
    turned_up = {}
    for _, state in game:
        this = state.round
        closing = [this.closing_card] if this.closing_card else []
        everywhere = [*sum(this.hands, ()), *this.stock, *this.discards, *closing]
        assert sorted(everywhere) == sorted(state.setup.deck.cards)
        public = turned_up.setdefault(this.number, {this.first_discard})
        public.update(this.discards)
        # One viewer a move, in rotation; the last view goes to everyone.
        viewers = [*range(len(state.players)), None]
        if state.phase is not Phase.OVER:
            viewers = [viewers[state.seq % len(viewers)]]
        for seat in viewers:
            assert not leaked(json.dumps(view(state, seat)), state, seat, public)
    if state.winner is not None:
        places = sorted(player.place for player in state.players)
        assert all(places.index(place) == place - 1 for place in places)
        assert (places.count(1), state.players[state.winner].place) == (1, 1)


@pytest.mark.parametrize(
    ("limit", "seeds"),
    [(1, range(180)), (50, range(18)), (100, range(100, 106))],
    ids=str,
)
def test_every_card_is_in_one_place_and_no_view_holds_a_hidden_one(limit, seeds):
    for seed in seeds:
        check_whole_and_hidden(random_game(seed, limit))


def test_so_it_is_under_each_preset_at_each_size_of_table(games):
    for game in games:
        check_whole_and_hidden(game)


@pytest.mark.parametrize("planted", ["7e", "1j", "2j", "5c#2", "5c2"])
def test_a_planted_leak_is_found(planted):
    hands = "5c 5c 2b 4b 6b 10o 12e", "7e 1j 2j 2o 4o 6o 8o"
    state = position(*hands, rules=house("argentina", decks=2))
    state = state.with_round(discards=("5c",), first_discard="5c")
    sent = json.dumps(view(state, 0) | {"planted": planted})
    assert leaked(sent, state, 0, ["5c"]) == {planted}


def with_other_hidden_cards(state, chance):
    """The game as it might also be, for all that seat 0 knows."""
    this = state.round
    closing = [this.closing_card] if this.closing_card else []
    shown = this.result.hands if this.result else ()
    hidden_seats = [seat for seat in range(1, len(this.hands)) if seat not in shown]
    hidden = [*this.stock, *closing, *(card for s in hidden_seats for card in this.hands[s])]
    chance.shuffle(hidden)
    return state.with_round(
        hands=tuple(
            tuple(hidden.pop() for _ in hand) if seat in hidden_seats else hand
            for seat, hand in enumerate(this.hands)
        ),
        closing_card=hidden.pop() if closing else None,
        stock=tuple(hidden),
    )


def tells_hidden_cards_apart(look, game):
    chance = random.Random(0)
    for _, state in game:
        other = with_other_hidden_cards(state, chance)
        if any(look(other, seat) != look(state, seat) for seat in (0, None)):
            return True
    return False


def test_games_that_differ_only_in_hidden_cards_look_the_same(games):
    assert not any(tells_hidden_cards_apart(observe, game) for game in games)


def test_a_planted_hint_at_where_a_twin_lies_is_found():
    def look(state, seat):
        return observe(state, seat), state.round.first_discard in state.round.stock

    assert tells_hidden_cards_apart(look, played(new_game(seats=5), 0))


def through_json(value):
    return json.loads(json.dumps(value))


def test_a_game_replays_from_its_start_and_from_each_stored_deal(games):
    for game in games:
        moves, states = zip(*game, strict=True)
        final = states[-1]
        setup = replace(final.setup, rules=read_rules(through_json(write_rules(final.setup.rules))))
        assert reduce(apply, moves, start(setup)) == final
        for before, dealt in pairwise(states):
            if dealt.round.number != before.round.number:
                assert read_deal(setup, through_json(write_deal(dealt))) == dealt


def test_a_total_is_the_points_of_the_rounds_and_of_the_returns(games):
    for game in games:
        seen = view(game[-1][1], None)
        totals = [
            sum(row[seat] or 0 for row in seen["sheet"]) for seat in range(len(seen["seats"]))
        ]
        for each in seen["comebacks"]:
            totals[each["seat"]] += each["points"]
        assert totals == [seat["total"] for seat in seen["seats"]]


def test_the_games_reach_matches_and_returns(games):
    finals = [game[-1][1] for game in games]
    rules = finals[0].setup.rules
    most_returns = max(len(player.comebacks) for final in finals for player in final.players)
    assert min(most_returns, 2) == rules.come_back + rules.come_back_again
    assert any(final.round.number == final.setup.rounds for final in finals)
