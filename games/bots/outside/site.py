"""A site as a bot reaches it: its pages and sockets, with a token."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

import requests
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from games.engine.storing import Json

TIMEOUT_SECONDS = 15
# Those of `requests` are among the first.
CONNECTION_ERRORS = (OSError, WebSocketException)


class Stopped(Exception):
    """Trying again would not help."""


class Refused(Exception):
    """It may work later."""


class Site:
    def __init__(self, address: str, token: str) -> None:
        address, token = address.strip(), token.strip().strip("\"'")
        try:
            parts = urlsplit(address if "://" in address else f"https://{address}")
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise Stopped(f"{address!r} is no address like https://chinchon.example.org.")
        self.address = f"{parts.scheme}://{parts.netloc}"
        if not (token and token.isascii() and token.isprintable()):
            raise Stopped(f"Set CHINCHON_TOKEN to the bot's token, from {self.address}/bots/.")
        self._headers = {"Authorization": f"Bearer {token}", "Accept-Language": "en"}
        self._session = requests.Session()
        self._session.headers.update(self._headers | {"Accept": "application/json"})
        # Or a password in ~/.netrc would take the token's place.
        self._session.auth = lambda request: request

    def status(self) -> Json:
        answer = self._request("GET", "/bots/me.json")
        if answer.is_redirect:
            raise Refused(f"It leads on to {answer.headers['Location']}. Name that site.")
        status: Json = answer.json()
        return status

    def post(self, path: str, fields: Mapping[str, str] | None = None) -> str:
        """Gives the path that the answer leads to."""
        return self._request("POST", path, fields).headers.get("Location", "")

    def socket(self, path: str) -> ClientConnection:
        address = f"{self.address.replace('http', 'ws', 1)}/ws{path}?nonce={secrets.token_hex(16)}"
        # With a limit on the queue, pings would go unanswered while the bot thinks.
        return connect(address, additional_headers=self._headers, max_queue=None, close_timeout=1)

    def _request(
        self, method: str, path: str, fields: Mapping[str, str] | None = None
    ) -> requests.Response:
        answer = self._session.request(
            method, self.address + path, data=fields, allow_redirects=False, timeout=TIMEOUT_SECONDS
        )
        if answer.ok:
            return answer
        error: Json = {"code": "", "message": f"The site answered {answer.status_code}."}
        with suppress(ValueError, TypeError):
            error |= answer.json()
        raise (Stopped if error["code"] in ("wrong_token", "banned") else Refused)(error["message"])
