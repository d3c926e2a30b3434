from datetime import UTC, datetime

import pytest


@pytest.fixture(autouse=True)
def _midday(time_machine, settings, make_user):
    settings.TIME_ZONE = "Europe/Zagreb"
    time_machine.move_to(datetime(2027, 6, 15, 10, tzinfo=UTC))
