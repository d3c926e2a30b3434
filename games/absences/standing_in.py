"""Getting on with a game that waits for somebody who is away."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from enum import StrEnum

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from games.absences.pausing import casual_game
from games.bots.levels import Level
from games.computers import turns
from games.engine.coming_back import awaited, offered_to
from games.engine.moves import By, Kind, Move
from games.models import Game, Seat, Table
from games.models.outcomes import PutOutBy
from games.models.tables import NO_CLOCK
from games.play import deadlines, log, pauses
from games.play.positions import Position, read_position
from games.tables.takeover import AWAY_AFTER
from games.wording import refusals


class Remedy(StrEnum):
    PLAY_FOR = "play_for"
    STAND_IN = "stand_in"
    GO_ON_WITHOUT = "go_on_without"


def absences(
    table: Table, seats: Sequence[Seat], position: Position, busy: Collection[int | None] = ()
) -> dict[int, datetime]:
    """The seats that other people wait for, each with the moment from which it counts as away."""
    if sum(bool(seat.user_id) and seat.active for seat in seats) < 2:
        return {}
    people = pauses.needed_to_resume(seats)
    if position.deadline is None:
        missing = (seat for seat in people if seat.away_since or seat.user_id in busy)
        return {seat.number: table.called_at + AWAY_AFTER for seat in missing if table.called_at}
    # A phone that is put down keeps its socket open, so without a clock silence counts too.
    silent_from = []
    if position.seconds == NO_CLOCK and not deadlines.waits_only_for_the_out(position.state):
        last_move = position.deadline - deadlines.IDLE_WITHOUT_CLOCK
        silent_from = [last_move + timedelta(seconds=settings.CHINCHON_AWAY_SECONDS)]
    moments = {
        seat.number: silent_from + ([seat.away_since + AWAY_AFTER] if seat.away_since else [])
        for seat in people
        if seat.number in awaited(position.state)
    }
    return {number: min(each) for number, each in moments.items() if each}


def apply_remedy(table_id: int, user: User, remedy: Remedy, number: int, seq: int) -> None:
    """Does nothing if the game has moved on since `seq`, or somebody else has just done it."""
    with casual_game(table_id, user) as (table, own):
        seats, position = list(table.seats.all()), read_position(table_id)
        is_needed = any(seat.number == number for seat in pauses.needed_to_resume(seats))
        if not is_needed or seq < position.state.step_seq:
            return
        busy = pauses.busy_elsewhere(seats) if table.paused_at else ()
        away_from = absences(table, seats, position, busy).get(number)
        if away_from is None and number not in awaited(position.state) and not table.paused_at:
            return
        if number == own.number or away_from is None or away_from > timezone.now():
            raise refusals.NotAbsent
        if remedy is Remedy.STAND_IN:
            table.seats.filter(number=number).update(level=Level.NORMAL)
        elif not _move_for(position, remedy, number):
            return
        if remedy is Remedy.GO_ON_WITHOUT:
            table.seats.filter(number=number).update(put_out_by=PutOutBy.PLAYERS)
        else:
            Game.objects.filter(pk=table_id).update(with_computers=True)


def _move_for(known: Position, remedy: Remedy, number: int) -> bool:
    """False if the player has come back and moved first."""
    moves: list[Move] = []

    def decide(position: Position) -> list[Move]:
        nonlocal moves
        if position.state.seq != known.state.seq:
            moves = []
        elif remedy is Remedy.PLAY_FOR:
            moves = turns.moves_for(position.state, number, Level.NORMAL)
        else:
            kind = Kind.READY if number in offered_to(position.state) else Kind.RESIGN
            moves = [Move(kind, number, by=By.SERVER)]
        return moves

    log.play(known, decide)
    return bool(moves)


def take_seat_back(table_id: int, user: User) -> None:
    """For a player whose page was open all along. Opening it takes the seat back by itself."""
    with casual_game(table_id, user):
        pass
