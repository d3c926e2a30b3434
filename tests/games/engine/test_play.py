import pytest

from games.engine import refusals
from games.engine.moves import By, Kind, Move, Pile
from games.engine.play import apply
from games.engine.state import Exit, Phase
from tests.positions import CLOSES_WITH_12E, close, new_game, pass_turn, position, view

# Against CLOSES_WITH_12E, and beside each other, these lay nothing and cost what their names say.
COSTS_30 = "1e 3e 5e 2o 4o 5b 10b"
COSTS_40 = "2e 4e 6e 5o 6o 7b 12b"
COSTS_40_TOO = "1b 3b 6b 3o 7o 10e 12o"
CHINCHON = "1c 2c 3c 4c 5c 6c 7c 12e"


def places(state):
    return [player.place for player in state.players]


def resign(state, seat):
    return apply(state, Move(Kind.RESIGN, seat))


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        (Move(Kind.DISCARD, 1, card="1e"), refusals.NotYourTurn),
        (Move(Kind.DRAW, 0, pile=Pile.STOCK), refusals.MustDiscard),
        (Move(Kind.DISCARD, 0, card="1e"), refusals.CardNotHeld),
        (Move(Kind.CLOSE, 0, card="2b"), refusals.MayNotClose),
        (Move(Kind.READY, 0), refusals.WrongPhase),
        (Move(Kind.DEAL), refusals.WrongPhase),
        (Move(Kind.START), refusals.WrongPhase),
        (Move(Kind.RESIGN, 2), refusals.NotInTheGame),
    ],
)
def test_illegal_moves_are_refused(move, refusal):
    with pytest.raises(refusal):
        apply(position(CLOSES_WITH_12E, COSTS_30), move)


def test_a_turn_begins_with_a_draw():
    with pytest.raises(refusals.MustDraw):
        apply(position(COSTS_30, COSTS_40), Move(Kind.DISCARD, 0, card="1e"))


def test_the_card_just_taken_may_be_discarded():
    state = position(COSTS_30, COSTS_40)
    top = state.round.discards[-1]
    state = apply(state, Move(Kind.DRAW, 0, pile=Pile.DISCARD))
    state = apply(state, Move(Kind.DISCARD, 0, card=top))
    assert (state.round.discards, state.turn) == ((top,), 1)


def test_an_empty_stock_is_made_anew_from_the_discards_less_the_top():
    before = position(COSTS_30, COSTS_40, stock="")
    after = apply(before, Move(Kind.DRAW, 0, pile=Pile.STOCK))
    expected = before.setup.chance.shuffled(before.round.discards[:-1], "restock:1:1")
    assert (after.round.hands[0][-1], *after.round.stock) == expected
    assert after.round.discards == before.round.discards[-1:]


def test_a_round_is_scored_as_it_stands_after_120_turns_and_its_lead_wins_ties():
    state = position(COSTS_40, COSTS_40_TOO, limit=1, turn=1)
    for _ in range(120):
        state = pass_turn(state)
    assert (state.round.result.closer, state.sheet, state.winner) == (None, ((40, 40),), 1)


@pytest.mark.parametrize(("total", "phase"), [(20, Phase.RESULT), (21, Phase.OVER)])
def test_a_total_equal_to_the_limit_stays_in(total, phase):
    assert close(position(CLOSES_WITH_12E, COSTS_30, limit=50, totals=[0, total])).phase is phase


def test_the_short_game_is_one_round_and_equal_totals_share_a_place():
    state = close(position(COSTS_40, COSTS_30, CLOSES_WITH_12E, COSTS_40_TOO, limit=1, turn=2))
    assert (state.phase, state.winner, places(state)) == (Phase.OVER, 2, [3, 2, 1, 3])


def test_when_all_go_above_the_limit_the_closer_wins_a_tie():
    state = close(position(COSTS_30, CLOSES_WITH_12E, limit=50, totals=[30, 68], turn=1))
    assert ([player.total for player in state.players], state.winner) == ([60, 60], 1)


def test_a_chinchon_wins_whatever_the_totals():
    state = close(position(CHINCHON, COSTS_30, COSTS_40, totals=[99, 20, 0]))
    assert (state.winner, places(state)) == (0, [1, 3, 2])


def test_the_lead_passes_over_a_player_who_has_just_gone_out():
    state = close(position(CLOSES_WITH_12E, COSTS_30, COSTS_40, totals=[0, 90, 0]))
    assert (state.players[1].exit, places(state)) == (Exit.ABOVE_LIMIT, [None, 3, None])
    state = apply(apply(state, Move(Kind.READY, 0)), Move(Kind.READY, 2))
    assert (state.round.number, state.turn) == (2, 2)
    assert [len(hand) for hand in state.round.hands] == [7, 0, 7]


def test_who_resigns_is_placed_below_everyone_still_in_and_the_others_play_on():
    state = resign(position(CLOSES_WITH_12E, COSTS_30, COSTS_40, totals=[-20, 50, 50]), 0)
    assert (places(state), state.phase, state.turn) == ([3, None, None], Phase.DRAW, 1)
    assert pass_turn(pass_turn(state)).turn == 1


def test_the_last_opponent_resigns_while_holding_eight_cards():
    state = resign(position(CLOSES_WITH_12E, COSTS_30), 0)
    assert (state.phase, state.winner, places(state)) == (Phase.OVER, 1, [2, 1])


def test_the_last_opponent_resigns_between_rounds():
    state = resign(close(position(CLOSES_WITH_12E, COSTS_30)), 0)
    assert (state.phase, state.winner, places(state)) == (Phase.OVER, 1, [2, 1])


def test_the_next_round_is_dealt_when_the_only_player_not_ready_resigns():
    state = close(position(CLOSES_WITH_12E, COSTS_30, COSTS_40))
    state = resign(apply(apply(state, Move(Kind.READY, 0)), Move(Kind.READY, 1)), 2)
    assert (state.round.number, state.phase) == (2, Phase.DRAW)


def test_the_discard_pile_is_empty_when_its_only_card_left_with_a_player():
    state = position(COSTS_30, COSTS_40, COSTS_40_TOO)
    state = resign(apply(state, Move(Kind.DRAW, 0, pile=Pile.DISCARD)), 0)
    assert view(state, 1)["discard"] is None
    with pytest.raises(refusals.EmptyPile):
        apply(state, Move(Kind.DRAW, 1, pile=Pile.DISCARD))


def test_nothing_follows_the_end():
    state = apply(new_game(), Move(Kind.ABORT, by=By.SERVER))
    assert (state.phase, state.winner, places(state)) == (Phase.OVER, None, [None, None])
    with pytest.raises(refusals.WrongPhase):
        resign(state, 0)
