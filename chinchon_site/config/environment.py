"""Reading settings from the environment, with one plain sentence for a bad value."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env


def text(name: str, default: str = "") -> str:
    # Not `Env.str`, which reads a value that begins with $ as the name of another variable.
    return os.environ.get(name, "").strip() or default


def names(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def flag(name: str, default: bool = False) -> bool:
    # By itself the library would take a mistyped word for "no".
    words = ("true", "yes", "on", "1", "false", "no", "off", "0")
    return bool(Env.parse_value(choice(name, words, str(default)), bool))


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def number(name: str, default: int) -> int:
    must = f"be a whole number, not {text(name)!r}"
    return int(_parsed(name, str(default), int, lambda value: value >= 0, must))


def url(name: str, *schemes: str) -> str:
    # The sentence does not repeat the value, which may hold a password.
    must = f"be an address like {schemes[0]}://host:port"
    if text(name):
        _parsed(name, "", urlsplit, lambda parts: parts.scheme in schemes and parts.port != 0, must)
    return text(name)


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in names(name, default)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {error}.") from None


def json_object(name: str) -> dict[str, Any]:
    return dict(
        _parsed(name, "{}", json.loads, lambda value: isinstance(value, dict), "be a JSON object")
    )


def postgresql(name: str) -> dict[str, Any] | None:
    address = url(name, "postgres", "postgresql")
    return Env.db_url_config(address) if address else None


def mail(name: str) -> dict[str, Any] | None:
    address = url(name, "smtp", "smtp+tls", "smtp+ssl", "smtps", "filemail")
    return Env.email_url_config(address) if address else None


def _parsed(name: str, default: str, cast: Any, is_sound: Callable[[Any], bool], must: str) -> Any:
    with suppress(ValueError):
        if is_sound(value := Env.parse_value(text(name, default), cast)):
            return value
    raise ImproperlyConfigured(f"{name} must {must}.")
