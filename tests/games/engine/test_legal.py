from random import Random

import pytest

from games.engine.coming_back import awaited
from games.engine.legal import move_from
from games.engine.moves import Kind, Move, Pile
from games.engine.play import apply
from games.engine.refusals import IllegalMove
from games.engine.state import Phase
from tests.positions import PRESETS_AND_DECKS, house, new_game, sensible_frame, view


def accepted_by_the_engine(state, seat):
    cards = set(state.round.hands[seat])
    tried = [Move(Kind.DRAW, seat, pile) for pile in Pile]
    tried += [Move(kind, seat, card=card) for kind in (Kind.DISCARD, Kind.CLOSE) for card in cards]
    for move in [*tried, Move(Kind.READY, seat), Move(Kind.COME_BACK, seat)]:
        try:
            apply(state, move)
        except IllegalMove:
            continue
        yield move


@pytest.mark.parametrize(("preset", "decks"), PRESETS_AND_DECKS)
def test_a_view_lists_exactly_the_moves_that_the_game_waits_for(preset, decks):
    state, chance, kinds = new_game(3, 100, rules=house(preset, decks=decks)), Random(0), set()
    state = state.with_player(0, total=100)
    while state.phase is not Phase.OVER:
        for seat in range(3):
            listed = [move_from(each, seat) for each in view(state, seat)["legal"]]
            allowed = set(accepted_by_the_engine(state, seat)) if seat in awaited(state) else set()
            assert (set(listed), len(listed)) == (allowed, len(allowed))
            kinds |= {move.kind for move in listed}
        seen = view(state, seat := chance.choice(awaited(state)))
        frame = chance.choice(seen["legal"]) if state.turn is None else sensible_frame(seen)
        state = apply(state, move_from(frame, seat))
    assert kinds >= {Kind.DRAW, Kind.DISCARD, Kind.CLOSE, Kind.READY}
    assert (Kind.COME_BACK in kinds) == state.setup.rules.come_back
