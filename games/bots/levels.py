"""The computer players by name."""

from enum import StrEnum
from random import Random

from games.bots import baseline, casual, sensible
from games.bots.expert import choosing as expert
from games.bots.turn import Turn
from games.engine.moves import Move
from games.engine.observation import Observation


class Level(StrEnum):
    BASELINE = "baseline"
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


def choose(level: Level, seen: Observation, chance: Random) -> Move:
    """A legal draw, discard or close. Raises `NotOnTurn` unless the seat has one to make."""
    turn = Turn(seen)
    match level:
        case Level.BASELINE:
            return baseline.choose(turn)
        case Level.EASY:
            return casual.choose(turn, chance)
        case Level.NORMAL:
            return sensible.choose(turn, chance)
        case Level.EXPERT:
            return expert.choose(turn)
