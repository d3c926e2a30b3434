"""Reading settings from the environment, with one plain sentence for a bad value."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import available_timezones

from django.core.exceptions import ImproperlyConfigured
from environ import Env

ESCAPES = "In a password, write / as %2F, ? as %3F, # as %23, [ as %5B and ] as %5D"
MAIL_PORTS = {"smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}

known_names: set[str] = set()
"""Those read so far, against which the doctor finds misspelt ones."""


def text(name: str, default: str = "") -> str:
    known_names.add(name)
    # Not `Env.str`, which reads a value that begins with $ as the name of another variable.
    return os.environ.get(name, "").strip() or default


def names(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def secrets(name: str) -> list[str]:
    # Not split at spaces, or each word of a passphrase would become a key of its own.
    return list(filter(None, map(str.strip, text(name).split(","))))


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
    must = f"be an address that begins with {schemes[0]}://. {ESCAPES}"

    def is_sound(parts: SplitResult) -> bool:
        # One of those characters ends the host early, and leaves the @ behind it.
        after_host = parts.path + parts.query.partition("=")[0] + parts.fragment
        return parts.scheme in schemes and parts.port != 0 and "@" not in after_host

    if text(name):
        _parsed(name, "", urlsplit, is_sound, must)
    return text(name)


def mail_address(name: str) -> str:
    if text(name) and ("@" not in text(name) or parseaddr(text(name))[1] != text(name)):
        raise ImproperlyConfigured(f"{name} must be an e-mail address, not {text(name)!r}.")
    return text(name)


def time_zone(name: str, default: str) -> str:
    wanted = text(name, default)
    zones = {zone.lower(): zone for zone in available_timezones()}
    if zone := zones.get(wanted.lower().replace(" ", "_")):
        return zone
    raise ImproperlyConfigured(f"{name} must be a time zone like Europe/Madrid, not {wanted!r}.")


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
    if not (address := url(name, "postgresql", "postgres")):
        return None
    config = Env.db_url_config(address)
    if not config["NAME"]:
        raise ImproperlyConfigured(f"{name} must end in the database's name, like /chinchon.")
    # The folder of a Unix socket may stand in the host's place, with %2F for each /.
    return dict(config, HOST=unquote(config["HOST"]))


def mail(name: str) -> dict[str, Any] | None:
    if not (address := url(name, "smtp+tls", "smtp", "smtp+ssl", "smtps", "filemail")):
        return None
    config: dict[str, Any] = Env.email_url_config(address)
    if (scheme := urlsplit(address).scheme) != "filemail":
        config["EMAIL_BACKEND"] = "accounts.addresses.smtp.EmailBackend"
    config["EMAIL_PORT"] = config["EMAIL_PORT"] or MAIL_PORTS.get(scheme, 25)
    # The library reads smtps as STARTTLS, which a server on this port never offers.
    if scheme == "smtps" and config["EMAIL_PORT"] == MAIL_PORTS["smtps"]:
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return config


def _parsed(name: str, default: str, cast: Any, is_sound: Callable[[Any], bool], must: str) -> Any:
    with suppress(ValueError):
        if is_sound(value := Env.parse_value(text(name, default), cast)):
            return value
    raise ImproperlyConfigured(f"{name} must {must}.")
