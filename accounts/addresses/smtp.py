"""Django's SMTP backend, waiting as long as RFC 5321 asks for the answer to a message's text."""

import smtplib
from datetime import timedelta
from typing import Any

from django.core.mail.backends import smtp

DATA_TIMEOUT = timedelta(minutes=10)
"""By then the server has the whole message, so giving up sooner would send it a second copy."""


class _PatientAfterData(smtplib.SMTP):
    def data(self, msg: Any) -> tuple[int, bytes]:
        assert self.sock
        self.sock.settimeout(DATA_TIMEOUT.total_seconds())
        answer = super().data(msg)
        self.sock.settimeout(self.timeout)
        return answer


class _PatientOverTls(_PatientAfterData, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _PatientOverTls if self.use_ssl else _PatientAfterData
