"""Playing two levels or bots against each other, with the luck of the deal shared out evenly."""

import hashlib
import math
import random
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from random import Random

from games.bots.levels import Level, choose
from games.bots.outside import calling
from games.bots.outside.views import LEVELS, view_of
from games.engine.coming_back import offered_to
from games.engine.dealing import start
from games.engine.legal import move_from
from games.engine.moves import Kind, Move
from games.engine.observation import Observation, observe
from games.engine.play import apply
from games.engine.rules import STANDARD, Rules
from games.engine.shuffle import Chance
from games.engine.state import Setup, State

Z_95 = 1.96
SECONDS_FOR_A_MOVE = 10

_failures: dict["Duel", calling.BotFailed] = {}


@dataclass(slots=True)
class Side:
    """How one of the two players fared. Times are CPU seconds for a draw and its discard."""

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
    """The first player has one seat, and the second has all the others."""

    players: tuple[str, str]
    """Each is a level, or the name of a bot's function."""
    limit: int = 100
    seats: int = 2
    seed: int = 0
    rules: Rules = STANDARD
    rounds: int = 0
    """Of a match."""
    seconds: float = SECONDS_FOR_A_MOVE

    def play(self, games: int, workers: int = 1) -> Iterator[Tally]:
        """Each game's tally, in order. The number of workers changes no result."""
        if workers == 1:
            yield from map(self.play_game, range(games))
            return
        pool = ProcessPoolExecutor(min(workers, games))
        try:
            yield from pool.map(self._play_in_a_worker, range(games), chunksize=4)
        finally:
            pool.shutdown(cancel_futures=True)

    def _play_in_a_worker(self, number: int) -> Tally:
        """The games that are queued behind a failure must not each wait for a bot that hangs."""
        if self not in _failures:
            try:
                return self.play_game(number)
            except calling.BotFailed as failure:
                _failures[self] = failure
        raise _failures[self]

    def timed_move(
        self, side: int, seen: Observation, chance: Random, names: Sequence[str]
    ) -> tuple[Move, float]:
        began, player = time.process_time(), self.players[side]
        move = choose(Level(player), seen, chance) if player in LEVELS else self._ask(seen, names)
        return move, time.process_time() - began

    def _ask(self, seen: Observation, names: Sequence[str]) -> Move:
        assert seen.seat is not None
        view = view_of(seen, self.rules, names)
        return move_from(calling.ask(names[seen.seat], view, self.seconds), seen.seat)

    def play_game(self, number: int) -> Tally:
        """Games in a row share their deals, until the first player has had every seat."""
        deals, first_seat = divmod(number, self.seats)
        secret = hashlib.sha256(f"duel:{self.seed}:{deals}".encode()).digest()
        chance = Chance(secret, ("",) * self.seats)
        state = start(Setup(self.rules, self.limit, chance, self.rounds))
        chances = [Random(f"player:{self.seed}:{deals}:{seat}") for seat in range(self.seats)]
        # So that a bot which uses the module's own chance plays alike in any worker.
        random.seed(f"bot:{self.seed}:{number}")
        names = [self.players[seat != first_seat] for seat in range(self.seats)]
        tally, spent = Tally(), 0.0
        while state.winner is None:
            seat = state.turn
            if seat is None:
                move = move_between_rounds(state)
                if move.seat is not None and names[move.seat] not in LEVELS:
                    move = self._ask(observe(state, move.seat), names)
                state = apply(state, move)
                continue
            side = int(seat != first_seat)
            move, seconds = self.timed_move(side, observe(state, seat), chances[seat], names)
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


def report(players: Sequence[str], tally: Tally) -> str:
    lines, width = [], max(8, *map(len, players))
    for player, side in zip(players, tally.sides, strict=True):
        low, high = interval_95(side.wins, tally.games)
        lines.append(
            f"{player:<{width}} won {side.wins} of {tally.games}: {side.wins / tally.games:.1%}"
            f" (95% interval {low:.1%} to {high:.1%});"
            f" a turn took {1000 * side.seconds / max(side.turns, 1):.2f} ms,"
            f" at worst {1000 * side.slowest:.1f} ms"
        )
    return "\n".join(lines)
