"""Posting one notice to its push service."""

import json
import logging
from email.utils import parseaddr
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from py_vapid import Vapid
from pywebpush import WebPusher

from accounts.models import OutgoingNotice
from accounts.push import keys
from accounts.push.subscriptions import is_of_a_push_service

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 10
LONGEST_PAUSE_SECONDS = 24 * 60 * 60
# Push services take a token for up to a day, and Google's keeps a notice for up to four weeks.
TOKEN_SECONDS = 12 * 60 * 60
LONGEST_TTL_SECONDS = 28 * 24 * 60 * 60


class Gone(Exception):
    """The browser has given this subscription up."""


class TryLater(Exception):
    def __init__(self, seconds: int = 0) -> None:
        super().__init__()
        self.seconds = seconds


def deliver(notice: OutgoingNotice) -> None:
    # Again, since the setting may have changed since it was stored.
    if not is_of_a_push_service(endpoint := notice.subscription.endpoint):
        raise Gone
    if notice.subscription.is_outdated:
        raise Gone
    # The address is a secret of its user's, so the log names only the host.
    host = urlsplit(endpoint).netloc
    try:
        answer = _post(notice, host)
    except requests.RequestException as error:
        logger.warning("A notice did not reach %s: %s", host, type(error).__name__)
        # Without an answer it may have arrived all the same, and is not sent a second time.
        if isinstance(error, requests.ConnectionError):
            raise TryLater from error
        return
    if answer.status_code in (404, 410):
        raise Gone
    if not answer.ok:
        logger.warning("%s refused a notice with status %s", host, answer.status_code)
    if answer.status_code == 429 or answer.status_code >= 500:
        asked = _seconds_in(answer.headers.get("Retry-After", ""))
        raise TryLater(min(asked, LONGEST_PAUSE_SECONDS))


def _seconds_in(retry_after: str) -> int:
    """It holds a number of seconds, or a date."""
    if retry_after.isdecimal():
        return int(retry_after)
    return (parse_http_date_safe(retry_after) or 0) - int(timezone.now().timestamp())


def _post(notice: OutgoingNotice, host: str) -> requests.Response:
    to = notice.subscription
    shown = {"title": settings.SITE_NAME, "body": notice.text, "path": notice.path}
    message = shown | {"kind": notice.kind, "tag": notice.event}
    seconds_left = int((notice.expires_at - timezone.now()).total_seconds())
    with requests.Session() as session:
        session.max_redirects = 0
        subscription = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
        answer: requests.Response = WebPusher(subscription, requests_session=session).send(
            json.dumps(message, ensure_ascii=False),
            headers=_authorization(host) | {"Urgency": "high"},
            ttl=max(0, min(seconds_left, LONGEST_TTL_SECONDS)),
            timeout=PATIENCE_SECONDS,
        )
    return answer


def _authorization(host: str) -> dict[str, str]:
    """One token for all notices and processes, since Apple allows a new one only once an hour."""

    def sign() -> dict[str, str]:
        expires = int(timezone.now().timestamp()) + TOKEN_SECONDS
        claims = {"aud": f"https://{host}", "sub": _sender(), "exp": expires}
        return dict(Vapid(keys.private_key(), {"no-strict": True}).sign(claims))

    return cache.get_or_set(f"vapid:{host}:{keys.public_key()}", sign, TOKEN_SECONDS // 2) or {}


def _sender() -> str:
    """Whom a push service can ask about this site."""
    if settings.SITE_URL.startswith("https:") and not settings.SITE_CONTACT:
        return str(settings.SITE_URL)
    return f"mailto:{settings.SITE_CONTACT or parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
