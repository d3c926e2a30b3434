"""A game to step through with views and moves, as a bot sees and makes them."""

import hashlib
import json
import secrets
from collections.abc import Collection

from games.bots.outside.views import view_of
from games.engine.coming_back import offered_to
from games.engine.dealing import start
from games.engine.legal import move_from
from games.engine.moves import By, Kind, Move
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.records import write_record
from games.engine.refusals import IllegalMove
from games.engine.rules import LIMITS, MATCH_ROUNDS, NO_LIMIT, SEAT_COUNTS, STANDARD, Rules
from games.engine.shuffle import Chance
from games.engine.state import Phase, Setup
from games.engine.storing import Json


class Game:
    """`rounds` makes it a match, which has no limit. The same `seed` gives the same deals."""

    def __init__(
        self,
        rules: Rules = STANDARD,
        *,
        seats: int = 2,
        limit: int = 100,
        rounds: int = 0,
        seed: int | None = None,
    ) -> None:
        require_one_of(SEAT_COUNTS, "seats", seats)
        require_one_of(LIMITS, "limit", limit)
        require_one_of((0, *MATCH_ROUNDS), "rounds", rounds)
        source = secrets.token_hex() if seed is None else f"game:{seed}"
        chance = Chance(hashlib.sha256(source.encode()).digest(), ("",) * seats)
        self._rules, self._names = rules, [f"Player {seat}" for seat in range(seats)]
        self._state = start(Setup(rules, NO_LIMIT if rounds else limit, chance, rounds))
        self._moves: tuple[Move, ...] = (Move(Kind.START, by=By.SERVER),)

    @property
    def turn(self) -> int | None:
        """The seat that must choose a move. None once the game is over."""
        return next(iter(offered_to(self._state)), self._state.turn)

    @property
    def winner(self) -> int | None:
        return self._state.winner

    def view(self, seat: int | None = None) -> Json:
        """That of the seat on turn, unless another is named."""
        seen = observe(self._state, self.turn if seat is None else seat)
        return view_of(seen, self._rules, self._names)

    def play(self, move: Json) -> None:
        """The next round is dealt as soon as nobody has a choice to make."""
        if move not in (legal := self.view()["legal"]):
            raise IllegalMove(f"{move!r} is not one of the legal moves: {legal}")
        self._make(move_from(move, self.turn))
        if self._state.phase is Phase.RESULT and self.turn is None:
            self._make(Move(Kind.DEAL, by=By.SERVER))

    def record(self) -> Json:
        """With every hand that was dealt. A finished game's passes `chinchon verify`."""
        record: Json = json.loads(
            json.dumps(write_record(self._state.setup, self._moves, self._names))
        )
        return record

    def _make(self, move: Move) -> None:
        self._state, self._moves = apply(self._state, move), (*self._moves, move)


def require_one_of(allowed: Collection[object], name: str, value: object) -> None:
    if value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(map(str, allowed))}, not {value!r}.")
