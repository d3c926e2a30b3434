"""Building the simulator, and passing it numbers in the layout of its structs."""

import ctypes
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from games.bots.levels import Level
from games.bots.model import Model
from games.bots.network import Layer
from games.bots.shapes import shapes_for
from games.engine.cards import Card, Deck
from scripts.tune_expert.arrays import Array, np

SOURCE = Path(__file__).with_name("simulator") / "practice.c"
WIDTH = 93
HIDDEN_UNITS = (96, 32)
MOVES_COMPARED = 3
NEAR = ("last discard", "discard before", "old discard", "passed", "shown")
CLUES = (
    *("joker", "joker after taking", "closer", "cheap", "dear", "never in the new stock"),
    *("dearer than last discard", "dearer than discard before"),
    *(f"{how} {what}" for what in NEAR for how in ("rank of", "next to", "two from")),
    *("in meld", "extends meld", "in joker meld", "extends joker meld"),
)

_BySeat = ctypes.c_int * 4


class Table(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("deck", "model")),
        *((name, ctypes.c_int) for name in ("seats", "limit", "lead")),
        *((name, _BySeat) for name in ("totals", "levels")),
    )


class Notebook(ctypes.Structure):
    _fields_ = (("lessons", ctypes.c_void_p), ("count", ctypes.c_int), ("room", ctypes.c_int))


@cache
def library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "practice.so"
        options = ["-O3", "-march=native", "-ffp-contract=off", "-shared", "-fPIC"]
        subprocess.run(["cc", *options, SOURCE, "-o", built, "-lm"], check=True)
        loaded = ctypes.CDLL(str(built))
    loaded.new_deck.restype = ctypes.c_void_p
    return loaded


def address(array: Array) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def packed_model(model: Model, layers: Sequence[Layer]) -> Array:
    curves = [number for seats in range(5) for number in model.win_curves.get(seats, (0, 0))]
    clues = [model.clues.get(name, 0) for name in CLUES]
    reading = np.array([*clues, *model.points_in_hand, model.lay_off_share, *curves], np.float64)
    network = [np.array(layer, np.float32).T.tobytes() for layer in layers]
    return np.frombuffer(b"".join([reading.tobytes(), *network]), np.uint8).copy()


def table_of(
    deck: Deck, model: Array, limit: int, lead: int, totals: Sequence[int], levels: Sequence[Level]
) -> Table:
    numbers = _BySeat(*map(list(Level).index, levels))
    return Table(_built(deck), address(model), len(totals), limit, lead, _BySeat(*totals), numbers)


def places_of(cards: Sequence[Card], deck: Deck) -> bytes:
    return bytes(deck.pack([card]).bit_length() - 1 for card in cards)


@cache
def _built(deck: Deck) -> int:
    rules, shapes = deck.rules, shapes_for(deck)
    options = (ctypes.c_int * 5)(
        rules.close_at_most,
        rules.closing_points,
        rules.bonus_needs_seven,
        rules.joker_run_points,
        rules.lay_off_single_card,
    )
    points = (ctypes.c_int * 64)(*(shapes.points.get(1 << place, 0) for place in range(64)))
    melds = (ctypes.c_uint64 * len(shapes.melds))(*sorted(shapes.melds))
    return int(library().new_deck(options, points, ctypes.c_uint64(deck.joker), melds, len(melds)))
