"""Time that a test moves, with a web process and the sweep running in it."""

from uuid import uuid4

import pytest
from django.utils import timezone

from accounts import presence
from games.clocks.sweep import sweep
from games.tables import attendance
from tests import cast


class Clock:
    def __init__(self, time_machine):
        self.time_machine = time_machine
        time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
        self.process = uuid4()
        presence.register(self.process)
        sweep()

    def run(self, seconds, step=1, web=True, sweeping=True):
        for _ in range(seconds // step):
            self.time_machine.shift(step)
            if web:
                presence.beat(self.process)
            if sweeping:
                sweep()

    def attend(self, table, user):
        connection = presence.connect(self.process, user, cast.session_key(user))
        attendance.arrive(table.pk, connection, "")
        return connection


@pytest.fixture
def clock(db, time_machine):
    return Clock(time_machine)
