"""What is logged, and how: with secrets masked."""

import logging
import re
from typing import Any

from celery.beat import SchedulingError
from django.core.exceptions import SuspiciousOperation
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from broadcast.database_threads import CONNECTION_ERRORS

OUR_PACKAGES = (
    "accounts",
    "broadcast",
    "chinchon",
    "chinchon_site",
    "competitions",
    "games",
    "lobby",
    "pads",
    "sockets",
    "training",
)
# For our code, the libraries, and Django. At the same level, the libraries would log every task
# and Django every 404.
LEVELS = {
    "debug": ("DEBUG", "INFO", "INFO"),
    "info": ("INFO", "WARNING", "ERROR"),
    "warning": ("WARNING", "WARNING", "ERROR"),
    "error": ("ERROR", "ERROR", "ERROR"),
}

_OUTAGES = (*CONNECTION_ERRORS, BrokerError, RedisError, SchedulingError)

# We log none of these, but a library's error may quote a row, an address or a request's path.
_SECRETS = re.compile(
    r"""
    \b[0-9a-f]{32,}\b                               # a game's secret, or a bot's token
    | \b(?:1[0-2]|[1-9])[oceb]\b                    # a card
    | (?<=://)[^/\s]*(?=@)                          # the password in an address
    | \b(?:pbkdf2_\w+|argon2|bcrypt\w*|scrypt)\$\S+ # a stored password
    | (?:(?<=/reset/key/)|(?<=/confirm-email/)|(?<=/join/))[^/\s]+  # a link that lets in
    | (?:(?<=/tournaments/)|(?<=/challenges/)|(?<=/clubs/)|(?<=/tables/))[^/\s.]{14,}  # a code
    | (?<=/pad/)[^/\s.]{14,}                        # the code of a score pad
    """,
    re.VERBOSE,
)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("***", super().format(record))

    def formatException(self, ei: "logging._SysExcInfoType") -> str:
        # An outage raises thousands of these, and their tracebacks tell nothing.
        if isinstance(ei[1], (*_OUTAGES, SuspiciousOperation)):
            return f"{type(ei[1]).__name__}: {ei[1]}"
        return super().formatException(ei)


def configuration(level: str) -> dict[str, Any]:
    ours, libraries, django = LEVELS[level]
    plain = {"()": DiscreetFormatter, "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": plain},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
        "root": {"handlers": ["console"], "level": libraries},
        "loggers": {
            "django": {"handlers": [], "level": django},
            **{package: {"level": ours} for package in OUR_PACKAGES},
        },
    }
