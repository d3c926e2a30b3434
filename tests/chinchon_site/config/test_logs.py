import logging
import subprocess
import sys

import pytest
from django.db import IntegrityError, OperationalError

from chinchon_site.config.logs import DiscreetFormatter
from tests import cast


def logged(error, message="It failed"):
    try:
        raise error
    except Exception as raised:
        exc_info = type(raised), raised, raised.__traceback__
    record = logging.LogRecord("any", logging.ERROR, "", 0, message, (), exc_info)
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"Failing row contains (7, {'9f86' * 16}, waiting).", "9f86"),
        ("Failing row contains (7, 3, close, 0, , 12e, player).", "12e"),
        ("Cannot connect to redis://:hun@ter2@127.0.0.1:6379/0", "ter2"),
        ("Failing row contains (7, pbkdf2_sha256$1000000$salt$hash=, null).", "salt"),
    ],
)
def test_a_secret_in_a_message_or_an_error_is_masked(text, secret):
    line = logged(IntegrityError(text), text)
    assert (secret in line, line.count("***"), "Traceback" in line) == (False, 2, True)


def test_an_outage_gets_its_cause_without_a_traceback():
    assert logged(OperationalError("no connection")) == "It failed\nOperationalError: no connection"


def test_a_game_is_named_as_it_begins_and_ends(ana, ivo, caplog):
    table = cast.finished(ana, ivo)
    assert caplog.messages == [
        f"Game {table.pk} begins, with 2 players",
        f"Game {table.pk} ends, won by seat 0",
    ]


@pytest.mark.parametrize(("level", "shown"), [("info", 2), ("warning", 1), ("error", 0)])
def test_the_level_reaches_every_logger(level, shown):
    code = (
        "import logging.config, chinchon_site.config.logs as logs; "
        f"logging.config.dictConfig(logs.configuration({level!r}))\n"
        "for name in ('games.x', 'sockets.x', 'accounts.x'):\n"
        "    logging.getLogger(name).info('said'); logging.getLogger(name).warning('said')"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stderr.count("said") == 3 * shown
