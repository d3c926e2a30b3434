"""Everything that is true of a game at one point of its log, hidden cards included."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

from games.engine.cards import Card, Cards, Deck, deck_for
from games.engine.moves import By, Kind, Pile
from games.engine.rules import Rules
from games.engine.showdown import Result
from games.engine.shuffle import Chance


class Phase(StrEnum):
    WAITING = "waiting"
    DRAW = "draw"
    DISCARD = "discard"
    RESULT = "result"
    OVER = "over"


class Exit(StrEnum):
    """Why a player is out."""

    ABOVE_LIMIT = "above_limit"
    RESIGNED = "resigned"
    FORFEITED = "forfeited"


@dataclass(frozen=True, slots=True)
class Setup:
    """What is fixed before the first card is dealt."""

    rules: Rules
    limit: int
    chance: Chance
    rounds: int = 0
    """Of a match, whose limit is `NO_LIMIT`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.rules.for_seats(len(self.chance.nonces)))

    @property
    def deck(self) -> Deck:
        return deck_for(self.rules)


class Comeback(NamedTuple):
    round: int
    """After which the player came back."""
    points: int
    """What that added to their total."""
    at: int


@dataclass(frozen=True, slots=True)
class Player:
    total: int = 0
    misses: int = 0
    misses_in_a_row: int = 0
    came_back: bool = False
    exit: Exit | None = None
    place: int | None = None
    """Given on going out, or when the game is won."""
    comebacks: tuple[Comeback, ...] = ()


@dataclass(frozen=True, slots=True)
class Event:
    """A move as everyone at the table saw it."""

    seq: int
    kind: Kind
    seat: int
    pile: Pile | None = None
    card: Card | None = None
    missed: bool = False
    left_behind: bool = False
    """A resignation that the others made for a player who was away."""


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    lead: int
    turn: int
    first_discard: Card
    hands: tuple[Cards, ...] = field(repr=False)
    """By seat. A player who left keeps theirs, out of play."""
    stock: Cards = field(repr=False)
    """The next card first."""
    discards: Cards
    """The top card last."""
    closing_card: Card | None = field(default=None, repr=False)
    turns_played: int = 0
    restocks: int = 0
    events: tuple[Event, ...] = ()
    result: Result | None = None
    ready: frozenset[int] = frozenset()


SheetRow = tuple[int | None, ...]
"""A round's points by seat, with None for a seat that was not in it."""


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup
    players: tuple[Player, ...]
    round: Round
    phase: Phase
    seq: int
    step_seq: int
    """The `seq` at which the present draw, discard or result began."""
    sheet: tuple[SheetRow, ...] = ()
    winner: int | None = None
    aborted_by: By | None = None

    @property
    def turn(self) -> int | None:
        return self.round.turn if self.phase in (Phase.DRAW, Phase.DISCARD) else None

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.exit is None]

    def in_turn_order(self, first: int) -> list[int]:
        """The seats still in, going round from `first`."""
        return sorted(self.seats_in, key=lambda seat: (seat - first) % len(self.players))

    def with_player(self, seat: int, **changes: Any) -> Self:
        player = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_round(self, **changes: Any) -> Self:
        return replace(self, round=replace(self.round, **changes))


def is_too_early_to_close(seat: int | None, events: Iterable[Event], rules: Rules) -> bool:
    """By the house rule that nobody closes in their first turn of a round."""
    return not rules.close_in_first_turn and not any(
        event.seat == seat and event.kind is Kind.DISCARD for event in events
    )
