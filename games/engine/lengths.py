"""How long a game is: to a limit, or a match of so many rounds."""

from typing import NamedTuple

from games.engine.rules import LIMITS, MATCH_ROUNDS, NO_LIMIT


class Length(NamedTuple):
    limit: int
    rounds: int = 0

    @classmethod
    def of_match(cls, rounds: int) -> "Length":
        return cls(NO_LIMIT, rounds)

    @property
    def key(self) -> str:
        """As one value of a form: `100`, or `r3` for a match."""
        return f"r{self.rounds}" if self.rounds else str(self.limit)


LENGTHS = {each.key: each for each in (*map(Length, LIMITS), *map(Length.of_match, MATCH_ROUNDS))}
