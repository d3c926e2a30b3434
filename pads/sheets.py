"""What a pad's log adds up to, as its page shows it."""

from dataclasses import dataclass

from pads.entries import Scored


@dataclass(frozen=True)
class PadPlayer:
    seat: int
    name: str
    total: int
    place: int | None
    is_out: bool
    has_left: bool
    comes_back_at: int | None
    """The total at which they may come back now."""
    has_just_come_back: bool


@dataclass
class Cell:
    points: int | None
    total: int | None = None
    """After this round. None if the points do not count."""
    is_chinchon: bool = False
    is_missing: bool = False
    came_back_at: int | None = None
    may_come_back: bool = False
    """After this round, which may be an earlier one."""


@dataclass(frozen=True)
class Row:
    number: int
    entry: Scored
    seats: list[int]
    """Those whose points the round needs."""
    cells: list[Cell]
    counts: bool


@dataclass(frozen=True)
class Sheet:
    players: list[PadPlayer]
    rows: list[Row]
    winner: PadPlayer | None
    dealer: PadPlayer | None
    incomplete: Row | None
    """A round that lacks points since a correction put somebody back in. Counting stops there."""
    assumed_closer: PadPlayer | None
    """If a tie for first place depends on who closed, and the keeper has not said."""
    is_won_by_last_round: bool
    """If that broke a tie for first place."""
    idle_comebacks: list[PadPlayer]
    """Those whose comeback a correction has made needless or impossible."""

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def seats_in(self) -> list[int]:
        return [player.seat for player in self.players if not player.is_out]

    @property
    def takes_a_round(self) -> bool:
        return not (self.is_over or self.incomplete)

    @property
    def counted(self) -> list[Row]:
        return [row for row in self.rows if row.counts]

    @property
    def next_number(self) -> int:
        return len(self.counted) + 1

    @property
    def by_place(self) -> list[PadPlayer]:
        return sorted(self.players, key=lambda player: player.place or 0)

    @property
    def has_idle_points(self) -> bool:
        cells = (cell for row in self.rows for cell in row.cells)
        return any(cell.points is not None and cell.total is None for cell in cells)
