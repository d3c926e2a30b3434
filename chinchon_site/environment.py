"""Reading settings from the environment, with one plain sentence for a bad value."""

import json
import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def names(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def flag(name: str, default: bool = False) -> bool:
    yes, no = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
    return choice(name, yes + no, str(default)) in yes


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def url(name: str, *schemes: str) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        readable = parts.scheme in schemes and parts.port != 0
    except ValueError:
        readable = False
    if value and not readable:
        # The value is not repeated: it may hold a password.
        raise ImproperlyConfigured(f"{name} must be an address like {schemes[0]}://host:port.")
    return value


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in names(name, default)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {error}.") from None


def json_object(name: str) -> dict[str, Any]:
    try:
        value = json.loads(text(name, "{}"))
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise ImproperlyConfigured(f"{name} must be a JSON object.")
    return value


def postgresql(name: str) -> dict[str, Any] | None:
    address = url(name, "postgres", "postgresql")
    return environ.Env.db_url_config(address) if address else None


def mail(name: str) -> dict[str, Any] | None:
    address = url(name, "smtp", "smtp+tls", "smtp+ssl", "smtps", "filemail")
    return environ.Env.email_url_config(address) if address else None
