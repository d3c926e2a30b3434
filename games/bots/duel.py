"""Playing two levels against each other, with the luck of the deal shared out evenly."""

import hashlib
import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from random import Random

from games.bots.levels import Level, choose
from games.engine.coming_back import offered_to
from games.engine.dealing import start
from games.engine.moves import Kind, Move
from games.engine.observation import Observation, observe
from games.engine.play import apply
from games.engine.rules import STANDARD, Rules
from games.engine.shuffle import Chance
from games.engine.state import Setup, State

Z_95 = 1.96


@dataclass(slots=True)
class Side:
    """How one of the two levels fared. Times are CPU seconds for a draw and its discard."""

    wins: int = 0
    turns: int = 0
    seconds: float = 0
    slowest: float = 0

    def add(self, other: "Side") -> None:
        self.wins += other.wins
        self.turns += other.turns
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)


@dataclass(slots=True)
class Tally:
    sides: tuple[Side, Side] = field(default_factory=lambda: (Side(), Side()))
    rounds: int = 0

    @property
    def games(self) -> int:
        return sum(side.wins for side in self.sides)

    def add(self, other: "Tally") -> None:
        for side, more in zip(self.sides, other.sides, strict=True):
            side.add(more)
        self.rounds += other.rounds


@dataclass(frozen=True, slots=True)
class Duel:
    """The first level has one seat, and the second has all the others."""

    levels: tuple[Level, Level]
    limit: int = 100
    seats: int = 2
    seed: int = 0
    rules: Rules = STANDARD
    rounds: int = 0
    """Of a match."""

    def play(self, games: int, workers: int = 1) -> Iterator[Tally]:
        """Each game's tally, in order. The number of workers changes no result."""
        if workers == 1:
            yield from map(self.play_game, range(games))
            return
        pool = ProcessPoolExecutor(min(workers, games))
        try:
            yield from pool.map(self.play_game, range(games), chunksize=4)
        finally:
            pool.shutdown(cancel_futures=True)

    def timed_move(self, side: int, seen: Observation, chance: Random) -> tuple[Move, float]:
        began = time.process_time()
        return choose(self.levels[side], seen, chance), time.process_time() - began

    def play_game(self, number: int) -> Tally:
        """Games in a row share their deals, until the first level has had every seat."""
        deals, first_seat = divmod(number, self.seats)
        secret = hashlib.sha256(f"duel:{self.seed}:{deals}".encode()).digest()
        chance = Chance(secret, ("",) * self.seats)
        state = start(Setup(self.rules, self.limit, chance, self.rounds))
        chances = [Random(f"player:{self.seed}:{deals}:{seat}") for seat in range(self.seats)]
        tally, spent = Tally(), 0.0
        while state.winner is None:
            seat = state.turn
            if seat is None:
                state = apply(state, move_between_rounds(state))
                continue
            side = int(seat != first_seat)
            move, seconds = self.timed_move(side, observe(state, seat), chances[seat])
            spent += seconds
            if move.kind is not Kind.DRAW:
                tally.sides[side].add(Side(turns=1, seconds=spent, slowest=spent))
                spent = 0
            state = apply(state, move)
        tally.sides[state.winner != first_seat].wins += 1
        tally.rounds = state.round.number
        return tally


def move_between_rounds(state: State) -> Move:
    """As on the site, a computer comes back whenever it may."""
    offers = offered_to(state)
    return Move(Kind.COME_BACK, offers[0]) if offers else Move(Kind.DEAL)


def interval_95(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval. It takes games as independent, which errs wide for shared deals."""
    rate, pull = wins / games, Z_95**2 / games
    middle = (rate + pull / 2) / (1 + pull)
    reach = Z_95 * math.sqrt((rate * (1 - rate) + pull / 4) / games) / (1 + pull)
    return max(0, middle - reach), min(1, middle + reach)


def report(levels: Sequence[Level], tally: Tally) -> str:
    lines = []
    for level, side in zip(levels, tally.sides, strict=True):
        low, high = interval_95(side.wins, tally.games)
        lines.append(
            f"{level:<8} won {side.wins} of {tally.games}: {side.wins / tally.games:.1%}"
            f" (95% interval {low:.1%} to {high:.1%});"
            f" a turn took {1000 * side.seconds / max(side.turns, 1):.2f} ms,"
            f" at worst {1000 * side.slowest:.1f} ms"
        )
    return "\n".join(lines)
