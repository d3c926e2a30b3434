"""The one place that writes to a game. Players, the clock and admins all come through here."""

import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Any

from django.db import transaction
from django.utils import timezone

from broadcast.hub import announce
from games.announcements import revise, table_group
from games.engine import dealing
from games.engine.coming_back import awaited
from games.engine.moves import By, Kind, Move
from games.engine.play import apply
from games.engine.refusals import IllegalMove
from games.engine.state import State
from games.engine.storing import write_deal
from games.models import Game, Table
from games.play import deadlines, move_messages, results
from games.play.log_sql import append
from games.play.positions import BrokenLog, Position, read_position, setup_of
from games.ranking import pair_limit
from games.wording.refusals import AgainstTheRules, FutureMove, Paused

logger = logging.getLogger(__name__)

Decide = Callable[[Position], Sequence[Move]]
"""The moves to make in a position; none if there is nothing to do."""


def begin(table: Table) -> None:
    """Starts the game of a table that the caller has locked."""
    state = dealing.start(setup_of(table))
    now, seats = timezone.now(), list(table.seats.select_related("user"))
    has_a_program = any(seat.user_id is None or seat.is_a_bots for seat in seats)
    is_rated = table.rated and not has_a_program and not pair_limit.is_reached(table)
    table.settle_kind(seats, is_rated=is_rated)
    Game.objects.create(
        table=table,
        seq=0,
        awaited=_awaited_bits(state),
        deadline=deadlines.fresh_deadline(state, table.seconds, now, table.ends_at),
        last_deal=write_deal(state),
        started_at=now,
        with_computers=has_a_program,
        rated=is_rated and table.policy.may_be_rated,
    )
    table.seats.update(started_at=now)
    append(table.pk, 0, [Move(Kind.START, by=By.SERVER)], changes={}, due_by=None)
    logger.info("Game %s begins, with %s players", table.pk, len(state.players))


def play(
    known: Position, decide: Decide, *, due_by: datetime | None = None, announces: bool = True
) -> Position:
    """Stores what `decide` chooses, and gives the position after that.

    With `due_by`, only while the stored deadline is not later. Without `announces`, the
    caller shows the moves to everybody at the table.
    """
    position, is_current = known, False
    while True:
        try:
            is_due = due_by is None or (position.deadline and position.deadline <= due_by)
            moves = decide(position) if is_due else ()
            if position.is_paused:
                _require_leaving(position.state, moves)
            states = list(accumulate(moves, apply, initial=position.state))
        except IllegalMove as illegal:
            if is_current:
                raise AgainstTheRules(illegal) from None
        except (FutureMove, Paused):
            if is_current:
                raise
        else:
            if not moves and is_current:
                return position
            if moves and (stored := _store(position, moves, states, due_by, announces)):
                return stored
        # The cached position may be old, so read it again before refusing or doing nothing.
        position, is_current = read_position(position.game_id, position), True


def _require_leaving(state: State, moves: Sequence[Move]) -> None:
    """A paused game can be left or ended, but not played."""
    for move in moves:
        stays_out = move.kind is Kind.READY and move.seat not in state.seats_in
        if not (stays_out or move.kind in (Kind.RESIGN, Kind.ABORT)):
            raise Paused


def leave_or_give_up(game_id: int, decide: Decide) -> None:
    """For a move that gets people out of a game, which must work even if its log is broken."""
    try:
        position = read_position(game_id)
    except BrokenLog:
        results.give_up(game_id)
    else:
        play(position, decide)


def _store(
    before: Position,
    moves: Sequence[Move],
    states: list[State],
    due_by: datetime | None,
    announces: bool,
) -> Position | None:
    """None if another writer came first."""
    after = replace(before, state=states[-1])
    changes: dict[str, Any] = {"awaited": _awaited_bits(after.state)}
    # Otherwise the stored deadline stays: it may have been extended since the copy was made.
    if not before.is_paused and deadlines.restarts_clock(before, after.state):
        now = timezone.now()
        deadline = deadlines.fresh_deadline(after.state, before.seconds, now, before.ends_at)
        after = replace(after, deadline=deadline)
        changes["deadline"] = deadline
    for old, new in pairwise(states):
        if new.round.number != old.round.number:
            changes |= {"deal_seq": new.seq, "last_deal": write_deal(new)}

    settling = [step for step in pairwise(states) if results.settles_something(*step)]
    # Most moves end no round or game. Then the append alone is atomic, with no BEGIN.
    with transaction.atomic() if settling else nullcontext():
        if settling and results.frees_seats(before.state, after.state):
            revise(before.game_id)
        if not append(before.game_id, before.state.seq, moves, changes, due_by, before.is_paused):
            return None
        for old, new in settling:
            results.record(before.game_id, old, new)
        if announces:
            announce(table_group(before.game_id), move_messages.write(before, moves, changes))
    return after


def _awaited_bits(state: State) -> int:
    return sum(1 << seat for seat in awaited(state))
