"""Replaying a pad's log through the engine.

A correction can make later entries impossible. They stay in the log and do not count, so that
correcting the round back restores them.
"""

from games.engine import cardless
from games.engine.coming_back import come_back, offered_to, total_on_return
from games.engine.standings import put_out
from games.engine.state import Exit, Phase
from pads.entries import CameBack, Left, Scored, read_log
from pads.models import Pad
from pads.sheets import Cell, PadPlayer, Row, Sheet


def sheet_of(pad: Pad) -> Sheet:
    replay = _Replay(pad)
    for entry in read_log(pad.log):
        match entry:
            case Scored():
                replay.add_round(entry)
            case CameBack(seat):
                replay.come_back(seat)
            case Left(seat):
                replay.leave(seat)
    return replay.sheet()


class _Replay:
    def __init__(self, pad: Pad) -> None:
        self.names: list[str] = pad.names
        self.state = cardless.begin(len(pad.names), pad.length, pad.chosen_rules)
        self.rows: list[Row] = []
        self.incomplete: Row | None = None
        self.assumed_closer: int | None = None
        self.idle_comebacks: set[int] = set()
        self.last_dealer = -1

    @property
    def has_stopped(self) -> bool:
        return self.state.phase is Phase.OVER or self.incomplete is not None

    @property
    def dealer(self) -> int:
        return self.state.in_turn_order(self.last_dealer + 1)[0]

    def add_round(self, entry: Scored) -> None:
        written = {seat: each for seat, each in enumerate(entry.points) if each is not None}
        seats = list(written) if self.has_stopped else self.state.seats_in
        cells = [
            Cell(
                points,
                is_chinchon=entry.chinchon and seat == entry.closer,
                is_missing=points is None and seat in seats,
            )
            for seat, points in enumerate(entry.points)
        ]
        lacks_points = any(cell.is_missing for cell in cells)
        row = Row(len(self.rows) + 1, entry, seats, cells, not (self.has_stopped or lacks_points))
        self.rows.append(row)
        if lacks_points:
            self.incomplete = row
        if row.counts:
            self._score(entry, written)
            for seat in seats:
                cells[seat].total = self.state.players[seat].total
            for seat in offered_to(self.state):
                cells[seat].may_come_back = True

    def _score(self, entry: Scored, points: dict[int, int]) -> None:
        before, self.last_dealer = self.state, self.dealer
        if entry.closer is not None and entry.closer in before.seats_in:
            self.state = cardless.score(before, points, entry.closer, entry.chinchon)
            return
        # Whoever closes nearly always has the round's fewest points.
        closer = min(before.in_turn_order(self.last_dealer + 1), key=points.__getitem__)
        self.state = cardless.score(before, points, closer)
        if self.state.winner is not None and any(
            cardless.score(before, points, other).winner != self.state.winner
            for other in before.seats_in
        ):
            self.assumed_closer = closer

    def come_back(self, seat: int) -> None:
        if self.incomplete:
            return
        if seat in offered_to(self.state):
            self.state = come_back(self.state, seat)
            cell = self.rows[-1].cells[seat]
            cell.came_back_at, cell.may_come_back = self.state.players[seat].total, False
        else:
            self.idle_comebacks.add(seat)

    def leave(self, seat: int) -> None:
        if not self.has_stopped and seat in self.state.seats_in:
            self.state = put_out(self.state, seat, Exit.RESIGNED)
            if self.has_stopped and self.rows:
                for cell in self.rows[-1].cells:
                    cell.may_come_back = False

    def sheet(self) -> Sheet:
        players = list(map(self._player, range(len(self.names))))
        winner, closer = self.state.winner, self.assumed_closer
        return Sheet(
            players,
            self.rows,
            winner=None if winner is None else players[winner],
            dealer=None if self.has_stopped else players[self.dealer],
            incomplete=self.incomplete,
            assumed_closer=None if closer is None else players[closer],
            is_won_by_last_round=self._is_won_by_last_round(),
            idle_comebacks=[players[seat] for seat in sorted(self.idle_comebacks)],
        )

    def _is_won_by_last_round(self) -> bool:
        counted, winner = [row for row in self.rows if row.counts], self.state.winner
        if winner is None or len(counted) != self.state.setup.rounds or not counted:
            return False
        cells = counted[-1].cells
        own = cells[winner]
        tied = [each for each in cells if each is not own and each.total == own.total]
        return bool(tied) and all(each.points != own.points for each in tied)

    def _player(self, seat: int) -> PadPlayer:
        player, is_open = self.state.players[seat], not self.has_stopped
        may_come_back = is_open and seat in offered_to(self.state)
        is_back = any(each.round == len(self.rows) for each in player.comebacks)
        return PadPlayer(
            seat,
            self.names[seat],
            player.total,
            player.place,
            is_out=player.exit is not None,
            has_left=player.exit is Exit.RESIGNED,
            comes_back_at=total_on_return(self.state) if may_come_back else None,
            has_just_come_back=is_open and is_back and player.exit is None,
        )
