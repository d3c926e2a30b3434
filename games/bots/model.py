"""The expert's fitted numbers. `scripts/tune_expert` writes them."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from games.bots.network import Network, Row

WEIGHTS = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True)
class Model:
    clues: dict[str, float]
    """What each clue adds to the log-odds that a rival holds a card."""
    points_in_hand: list[float]
    """The weights of `points_clues`."""
    lay_off_share: float
    """The share of a rival's points that lay-offs take away."""
    win_curves: dict[int, tuple[float, float]]
    """The cushion and the power of `win_chance`, by the number of players."""
    value: Callable[[Sequence[Row]], list[float]]

    def win_curve(self, players: int) -> tuple[float, float]:
        """The fitted curves grow in proportion to the players, so larger tables go on from them."""
        fitted = min(players, max(self.win_curves))
        cushion, power = self.win_curves[fitted]
        return cushion * players / fitted, power * players / fitted


@cache
def load_model(path: Path = WEIGHTS) -> Model:
    stored = json.loads(path.read_text(encoding="utf-8"))
    return Model(
        stored["clues"],
        stored["points_in_hand"],
        stored["lay_off_share"],
        {int(seats): tuple(curve) for seats, curve in stored["win_curves"].items()},
        Network(stored["layers"]),
    )
