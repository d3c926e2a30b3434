"""The values that a game is played by."""

from dataclasses import dataclass

HAND_SIZE = 7
SEAT_COUNTS = (2, 3, 4)
SHORT_GAME = 1
LIMITS = (SHORT_GAME, 50, 100)


@dataclass(frozen=True, slots=True)
class Rules:
    """Stored with each game, field for field. The defaults are the standard rules."""

    # A fix that would change how a stored game replays raises the version.
    version: int = 1
    ranks: tuple[int, ...] = (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)
    rank_points: tuple[int, ...] = (1, 2, 3, 4, 5, 6, 7, 10, 10, 10)
    joker: bool = True
    joker_points: int = 25
    close_at_most: int = 3
    closing_points: int = -10
    bonus_needs_seven: bool = False
    joker_run_points: int = -35
    lay_off_single_card: bool = False
    come_back: bool = False
    turns_in_a_round: int = 120
    forfeit_misses_in_a_row: int = 3
    forfeit_misses_in_a_game: int = 6


STANDARD = Rules()
