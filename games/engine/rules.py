"""The values that a game is played by."""

from dataclasses import dataclass, replace

HAND_SIZE = 7
SEAT_COUNTS = (2, 3, 4, 5, 6, 7, 8)
MOST_SEATS_FOR_ONE_DECK = 4
SHORT_GAME = 1
LIMITS = (SHORT_GAME, 50, 70, 100, 150)
NO_LIMIT = 0
"""The limit of a match, which has a fixed number of rounds instead."""
MATCH_ROUNDS = (3, 5, 7)


@dataclass(frozen=True, slots=True)
class Rules:
    """Stored with each game, field for field. The defaults are the standard rules."""

    # A fix that would change how a stored game replays raises the version.
    version: int = 1
    ranks: tuple[int, ...] = (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)
    rank_points: tuple[int, ...] = (1, 2, 3, 4, 5, 6, 7, 10, 10, 10)
    joker: bool = True
    """Whether the ace of coins is one."""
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
    printed_jokers: int = 0
    """In each deck."""
    decks: int = 1
    jokers_run_points: int = -25
    """For a run of seven in which two or more jokers stand in."""
    close_with_several_left: bool = False
    close_in_first_turn: bool = True
    close_with_two_jokers: bool = True
    come_back_again: bool = False

    def for_seats(self, seats: int) -> "Rules":
        """The rules of a game that starts with so many players."""
        return replace(self, decks=2) if seats > MOST_SEATS_FOR_ONE_DECK else self

    def most_turns(self, players_dealt_in: int) -> int:
        """The cap on a round, which grows with each player beyond four."""
        players = max(players_dealt_in, MOST_SEATS_FOR_ONE_DECK)
        return self.turns_in_a_round * players // MOST_SEATS_FOR_ONE_DECK


STANDARD = Rules()
