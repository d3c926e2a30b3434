"""Time that a test moves, with a web process and the sweep running in it."""

from math import ceil
from uuid import uuid4

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db.models import Min
from django.utils import timezone

from accounts import presence
from accounts.models import WebProcess
from games.clocks.sweep import sweep
from games.models import Game, SweepMark
from games.tables import attendance
from sockets import connections
from tests import cast

LONGEST_SKIP_SECONDS = 15


class Clock:
    def __init__(self, time_machine):
        self.time_machine = time_machine
        time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
        self.process = uuid4()
        presence.register(self.process)
        sweep()

    def run(self, seconds, step=1, web=True, sweeping=True):
        """Sweeps at the first step, at the last, and whenever a game is due.

        A sweep is slow, so whatever else falls due in between may be done a few seconds late.
        """
        steps = seconds // step
        while steps:
            self.time_machine.shift(step)
            if web:
                presence.beat(self.process, timezone.now())
            if sweeping:
                sweep()
            steps -= 1
            if web and sweeping and steps > 1:
                steps -= self._skip_idle_steps(min(steps - 1, LONGEST_SKIP_SECONDS // step), step)

    def _skip_idle_steps(self, count, step):
        """Leaves the marks that their heartbeats and sweeps would have. Gives their number."""
        if WebProcess.objects.exclude(pk=self.process).exists():
            return 0
        if due_at := Game.objects.aggregate(first=Min("deadline"))["first"]:
            count = min(count, ceil((due_at - timezone.now()).total_seconds() / step) - 1)
        if count <= 0:
            return 0
        self.time_machine.shift(count * step)
        WebProcess.objects.update(beat_at=timezone.now(), served_until=timezone.now())
        SweepMark.objects.update(swept_at=timezone.now())
        return count

    def attend(self, table, user, nonce=""):
        return attend(self.process, table, user, nonce)


def connect(process, user=None):
    session_key = cast.session_key(user) if user else ""
    [(_, connection)] = connections.connect([connections.Knock(process, session_key, browser="")])
    return connection


def attend(process, table, user=None, nonce=""):
    connection = connect(process, user)
    [found] = attendance.arrive(
        [attendance.Arrival(table.code, user or AnonymousUser(), connection, nonce)]
    )
    if isinstance(found, Exception):
        raise found
    if not found.is_running:
        attendance.settle_arrival(table.pk, connection)
    return connection


@pytest.fixture
def clock(db, time_machine):
    return Clock(time_machine)
