"""Formatting log lines, with secrets masked."""

import logging
import re

from celery.beat import SchedulingError
from django.core.exceptions import SuspiciousOperation
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from broadcast.database_threads import CONNECTION_ERRORS

_OUTAGES = (*CONNECTION_ERRORS, BrokerError, RedisError, SchedulingError)

# We log none of these, but a library's error may quote a row, an address or a request's path.
_SECRETS = re.compile(
    r"""
    \b[0-9a-f]{32,}\b                               # a game's secret
    | \b(?:1[0-2]|[1-9])[oceb]\b                    # a card
    | (?<=://)[^/\s]*(?=@)                          # the password in an address
    | \b(?:pbkdf2_\w+|argon2|bcrypt\w*|scrypt)\$\S+ # a stored password
    | (?:(?<=/reset/key/)|(?<=/confirm-email/)|(?<=/join/))[^/\s]+  # a link that lets in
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
