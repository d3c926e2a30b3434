"""Queueing a computer's turn after the move before it. The sweep queues one that is lost here."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from kombu.exceptions import OperationalError as BrokerError

from games.computers import pace, turns
from games.engine.coming_back import awaited
from games.models import Seat
from games.play.positions import Position
from sockets.process import process


class ComputerCalls:
    def __init__(self, game_id: int) -> None:
        self._game_id = game_id
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._step: int | None = None

    def follow(self, position: Position | None, seats: Sequence[Seat]) -> None:
        computers = {seat.number for seat in seats if seat.level}
        if not (computers or self._timers):
            return
        state = position.state if position and not position.is_paused else None
        due = computers.intersection(awaited(state) if state else ())
        step_before, self._step = self._step, state.step_seq if state else None
        for number in list(self._timers):
            if number not in due or self._step != step_before:
                self._timers.pop(number).cancel()
        pause, loop = pace.pause_at(seats).total_seconds(), asyncio.get_running_loop()
        for number in due.difference(self._timers):
            self._timers[number] = loop.call_later(
                pause, loop.run_in_executor, None, self._enqueue, number
            )

    def _enqueue(self, number: int) -> None:
        if "redis" not in process.down:
            with suppress(BrokerError):
                turns.enqueue(self._game_id, number)
