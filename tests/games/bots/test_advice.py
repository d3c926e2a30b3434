from dataclasses import replace

import pytest

from games.bots.advice import Reason, advise, rate_moves
from games.engine.house_rules import PRESETS, rules_with
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.refusals import IllegalMove
from tests.positions import cards, new_game, position

pytestmark = pytest.mark.exhaustive

RIVAL = "2e 3e 5e 10o 12c 10b 6b"


def seen_with(hand, top=None, **options):
    seen = observe(position(hand, RIVAL, **options), 0)
    return replace(seen, top_discard=top, first_discard=top) if top else seen


def legal_moves(state):
    seat = state.turn
    moves = [Move(Kind.DRAW, seat, pile=pile) for pile in Pile]
    for card in state.round.hands[seat]:
        moves += [Move(Kind.DISCARD, seat, card=card), Move(Kind.CLOSE, seat, card=card)]
    for move in moves:
        try:
            apply(state, move)
        except IllegalMove:
            continue
        yield move


@pytest.mark.parametrize(
    ("hand", "top", "reason", "named"),
    [
        ("4c 5c 6c 11o 11e 2b 7e", "11b", Reason.TAKE_TO_CLOSE, "11b"),
        ("4c 7o 11o 12e 2b 7e 3o", "1o", Reason.TAKE_JOKER, "1o"),
        ("4c 5c 11o 12e 2b 7e 3o", "6c", Reason.COMPLETES_MELD, "4c 5c 6c"),
        ("4c 5c 11o 12e 2b 7e 3o", "10c", Reason.NOTHING_ON_PILE, ""),
        ("2c 3c 4c 5c 6c 7c 10c 12e", None, Reason.CHINCHON, "12e"),
        ("4c 5c 6c 11o 11e 11b 2b 12e", None, Reason.CLOSE_NOW, "12e"),
        ("4c 5c 6c 2o 2b 3b 4o 12e", None, Reason.DEAREST_WITHOUT_PROSPECTS, "12e"),
    ],
)
def test_advice_gives_its_reason_and_the_cards_meant(hand, top, reason, named):
    advice = advise(seen_with(hand, top))
    assert (advice.reason, advice.cards) == (reason, cards(named))


def test_far_behind_it_waits_for_a_chinchon():
    advice = advise(seen_with("3c 4c 5c 6c 7c 10c 1b 12e", totals=(80, 0)))
    assert (advice.reason, advice.move.kind) == (Reason.WAIT_FOR_BETTER_CLOSE, Kind.DISCARD)


@pytest.mark.parametrize("options", [{"totals": (0, 99)}, {"limit": 1}])
def test_it_does_not_wait_when_any_close_wins_the_game(options):
    assert advise(seen_with("3c 4c 5c 6c 7c 10c 1b 12e", **options)).reason is Reason.CLOSE_NOW


@pytest.mark.parametrize("seats", [2, 4, 7])
@pytest.mark.parametrize(("seed", "preset"), list(enumerate([*PRESETS, "standard", "conga"])))
def test_every_legal_move_is_rated_and_the_advised_one_highest(seats, seed, preset):
    state = new_game(seats, seed=seed, rules=rules_with(preset, {}).for_seats(seats))
    while state.turn is not None:
        seen = observe(state, state.turn)
        values, move = rate_moves(seen), advise(seen).move
        assert set(values) == set(legal_moves(state))
        assert move == max(values, key=values.get)
        state = apply(state, move)


@pytest.mark.parametrize(
    ("hand", "blunder"),
    [
        ("4c 5c 6c 11o 11e 11b 2b 12e", "12e"),
        ("4c 5c 6c 11o 7e 3b 2b 12e", "5c"),
        ("4c 5c 1o 11o 7e 3b 2b 12e", "1o"),
    ],
    ids=["a missed close", "a broken meld", "the joker thrown away"],
)
def test_a_blunder_costs_many_points(hand, blunder):
    values = rate_moves(seen_with(hand))
    assert max(values.values()) - values[Move(Kind.DISCARD, 0, card=blunder)] > 4
