"""A pad that is fed a real game's rounds agrees with that game."""

from collections import Counter

import pytest

from games.engine.coming_back import offered_to
from games.engine.lengths import LENGTHS
from games.engine.moves import Kind, Move
from games.engine.play import apply
from games.engine.state import Exit
from games.engine.storing import write_rules
from pads.entries import CameBack, Left, Scored, write_log
from pads.models import Pad
from pads.scoring import sheet_of
from tests.games.engine.test_random_games import played
from tests.positions import house, new_game, position

TABLES = [(2, "1"), (3, "r3"), (3, "50"), (4, "50"), (4, "70"), (6, "50"), (8, "1")]


def entry_for(before, move, after):
    if len(after.sheet) > len(before.sheet):
        result = after.round.result
        return Scored(list(after.sheet[-1]), next(iter(result.hands)), result.chinchon)
    kind = {Kind.COME_BACK: CameBack, Kind.RESIGN: Left}.get(move.kind)
    return kind and kind(move.seat)


def check(state, log):
    setup, names = state.setup, list("ABCDEFGH"[: len(state.players)])
    rules = write_rules(setup.rules)
    pad = Pad(names=names, limit=setup.limit, rounds=setup.rounds, rules=rules, log=write_log(log))
    sheet = sheet_of(pad)
    assert [(each.total, each.is_out, each.place, each.has_left) for each in sheet.players] == [
        (each.total, bool(each.exit), each.place, each.exit is Exit.RESIGNED)
        for each in state.players
    ]
    assert (sheet.winner and sheet.winner.seat) == state.winner
    if isinstance(log[-1], Scored):
        offered = [each.seat for each in sheet.players if each.comes_back_at is not None]
        assert offered == offered_to(state)


@pytest.mark.exhaustive
def test_totals_outs_and_places_agree_after_every_round():
    seen = Counter()
    for seed in range(42):
        seats, key = TABLES[seed % len(TABLES)]
        rules, length = house(come_back=("no", "yes", "always")[seed % 3]), LENGTHS[key]
        before, log = new_game(seats, length.limit, seed, rules, length.rounds), []
        for move, state in played(before, seed, resigning=0.002):
            if entry := entry_for(before, move, state):
                log.append(entry)
                check(state, log)
            before = state
        seen.update(map(type, log))
    assert min(seen[kind] for kind in (Scored, CameBack, Left)) >= 5


def test_a_chinchon_agrees():
    others = "2o 3o 4o 12e 12b 12o 7b", "5o 6o 7o 10o 11e 11b 1b"
    before, move = position("1c 2c 3c 4c 5c 6c 7c 5b", *others), Move(Kind.CLOSE, 0, card="5b")
    state = apply(before, move)
    assert state.round.result.chinchon
    check(state, [entry_for(before, move, state)])
