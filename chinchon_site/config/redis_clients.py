"""`REDIS_URL`, as the settings of its three users: the channel layer, the cache and Celery."""

import hashlib
import ssl
from typing import Any
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

PATIENCE = {"socket_connect_timeout": 2, "socket_timeout": 2}
BROKER_PATIENCE = {
    "socket_connect_timeout": 2,
    # Longer than the second for which a worker waits for a task.
    "socket_timeout": 3,
    "socket_keepalive": True,
    # A worker notices within a few of these that its connection has died without a word.
    "health_check_interval": 2,
}
_IN_THE_ADDRESS = {"connection_class", "db", "host", "password", "path", "port", "username"}
_TLS = {"ssl_ca_certs", "ssl_cert_reqs", "ssl_certfile", "ssl_check_hostname", "ssl_keyfile"}
_CHECKS = {"none": ssl.CERT_NONE, "optional": ssl.CERT_OPTIONAL, "required": ssl.CERT_REQUIRED}


def read(url: str) -> dict[str, Any]:
    try:
        parts: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise ImproperlyConfigured(f"REDIS_URL cannot be read: {error}") from None
    options = BROKER_PATIENCE.keys() | (_TLS if url.startswith("rediss") else ())
    if unknown := parts.keys() - _IN_THE_ADDRESS - options:
        raise ImproperlyConfigured(
            f"REDIS_URL cannot take {min(unknown)}; it takes db, {', '.join(sorted(options))}."
        )
    if parts.get("ssl_cert_reqs", "none") not in _CHECKS:
        raise ImproperlyConfigured(f"REDIS_URL takes ssl_cert_reqs={' or '.join(_CHECKS)}.")
    return parts


def namespace(url: str, database_name: object) -> str:
    """Keeps sites apart, since Redis's publish and subscribe ignores the database number.

    It is not made from the secret key, which a copy restored from a backup shares.
    """
    site = f"{read(url).get('db', 0)} {database_name}"
    return f"chinchon-{hashlib.sha256(site.encode()).hexdigest()[:12]}"


def broker_url(url: str) -> str:
    """Without the options: Celery would take each for text, and its workers would crash."""
    parts = read(url)
    login = ":".join(quote(parts.get(name, ""), safe="") for name in ("username", "password"))
    if "path" in parts:
        return f"redis+socket://{login}@{quote(parts['path'])}?virtual_host={parts.get('db', 0)}"
    return f"redis://{login}@{urlsplit(url).netloc.rpartition('@')[2]}/{parts.get('db', 0)}"


def broker_tls(url: str) -> dict[str, Any] | bool:
    """By itself Celery would accept any certificate."""
    given = {name: value for name, value in read(url).items() if name in _TLS}
    check = _CHECKS[given.get("ssl_cert_reqs", "required")]
    return url.startswith("rediss") and given | {"ssl_cert_reqs": check}
