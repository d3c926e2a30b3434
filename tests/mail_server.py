"""A real SMTP server on loopback, which insists on TLS and a password."""

import asyncio
import email
import email.policy
import re
import ssl

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import MISSING, AuthResult

from tests.services import free_port, make_certificate, wait_until


class MailServer:
    def __init__(self, folder):
        self.port, self.messages = free_port(), []
        self.refusals, self.seconds_to_accept = {}, 0
        certificate = make_certificate(folder)
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._tls.load_cert_chain(certificate, folder / "privkey.pem")
        url = f"smtp+tls://site:letmein@localhost:{self.port}"
        self.settings = {"EMAIL_URL": url, "SSL_CERT_FILE": certificate}

    def __enter__(self):
        self._controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            tls_context=self._tls,
            require_starttls=True,
            auth_required=True,
            authenticator=lambda *given: AuthResult(success=given[-1].password == b"letmein"),
        )
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    async def handle_MAIL(self, server, session, envelope, address, options):
        return self.refusals.get("MAIL", MISSING)

    async def handle_RCPT(self, server, session, envelope, address, options):
        return self.refusals.get("RCPT", MISSING)

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        await asyncio.sleep(self.seconds_to_accept)
        return self.refusals.get("DATA", "250 OK")

    def to(self, address):
        return [each for each in self.messages if each["To"] == address]

    def link_to(self, address):
        body = wait_until(lambda: self.to(address), f"mail to {address}")[-1].get_content()
        return re.search(r"http://\S+", body)[0]
