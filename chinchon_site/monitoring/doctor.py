"""Trying each thing that a site depends on, and saying what to do about one that fails."""

import json
import os
import shutil
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from difflib import get_close_matches
from smtplib import SMTPRecipientsRefused
from ssl import SSLError
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import redis
from django.conf import settings
from django.core import mail
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts import presence
from accounts.addresses.mail import is_set_up
from accounts.models import Failure, OutgoingMail, WebProcess
from chinchon_site.backups.making import last_backup_mark
from chinchon_site.config.environment import known_names
from chinchon_site.config.redis_clients import PATIENCE
from chinchon_site.server.migrating import encoding_fault, using_the_database
from games.tables import capacity

LEAST_FREE_BYTES = 500 * 2**20
OLDEST_BACKUP = timedelta(days=2)
OUR_PREFIXES = ("CHINCHON", "DATABASE", "EMAIL", "HSTS", "REDIS", "SECRET", "SITE", "TIME")
NO_SITE_HERE = "Run this with the site's settings, or start `chinchon serve` once."


class Trouble(Exception):
    """Its text says what is wrong, and what to do."""


class Finding(NamedTuple):
    subject: str
    is_well: bool
    words: str


def examine(mail_to: str = "") -> Iterator[Finding]:
    checks: dict[str, Callable[[], str]] = {
        "Settings": _settings,
        "Database": _database,
        "Redis": _redis,
        "Mail": lambda: _mail(mail_to),
        "Address": _public_address,
        "Disk": _disk,
        "Backup": _backup,
    }
    for subject, check in checks.items():
        yield (finding := _finding(subject, check))
        if check is _database and finding.is_well:
            yield _finding("Work", background_work)
            yield _finding("Load", load)


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except (Trouble, CommandError) as trouble:
        return Finding(subject, False, str(trouble))


def _settings() -> str:
    ours = {name for name in os.environ if name.startswith(OUR_PREFIXES)}
    for name in sorted(ours - known_names):
        for meant in get_close_matches(name, known_names, n=1, cutoff=0.85):
            raise Trouble(f"{name} is no setting, and has no effect. Did you mean {meant}?")
    return "None looks misspelt."


def _database() -> str:
    if connection.vendor == "sqlite" and not settings.SQLITE_PATH.exists():
        raise Trouble(f"There is none at {settings.SQLITE_PATH}. {NO_SITE_HERE}")
    with using_the_database() as own:
        if connection.vendor == "postgresql" and (fault := encoding_fault(own)):
            raise Trouble(fault)
        executor = MigrationExecutor(connection)
        if not executor.loader.applied_migrations:
            raise Trouble(f"It is empty. {NO_SITE_HERE}")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise Trouble("It is not up to date for this release. Restart `chinchon serve`.")
        delayed = OutgoingMail.objects.filter(state=OutgoingMail.State.DELAYED).count()
    waiting = f" Mail that waits for another attempt: {delayed}." if delayed else ""
    return f"{connection.display_name} answers, and is up to date.{waiting}"


def background_work() -> str:
    failed = Failure.objects.order_by("-failed_at")
    if count := failed.count():
        latest = "; ".join(map(str, failed[:3]))
        raise Trouble(f"{count} failed in the last day, such as: {latest}. The log says why.")
    return "No step or row of the sweeps and the clean-up has failed."


def load() -> str:
    loads = list(presence.living_processes().values_list("load", flat=True))
    if not loads:
        return "No web process is running."
    if max(loads) >= WebProcess.FULL:
        raise Trouble(
            f"A web process is full. Games that wait for room: {capacity.waiting().count()}. "
            "If that lasts, add a web process or take a faster machine."
        )
    return f"The busiest web process, of {len(loads)}, is {max(loads):.0%} full."


def _redis() -> str:
    if not settings.REDIS_URL:
        return "Not used, which is right for a site in one process."
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **PATIENCE) as client:
            client.set(f"{settings.CHINCHON_NAMESPACE}:doctor", 1, ex=1)
    except redis.RedisError as error:
        raise Trouble(f"{_said(error)} Start Redis, or correct REDIS_URL.") from error
    return "It answers, and takes writes."


def _mail(to: str) -> str:
    if not is_set_up():
        return "Not used. Set EMAIL_URL if players are to reset their own passwords."
    if "@" not in settings.DEFAULT_FROM_EMAIL:
        raise Trouble(f"EMAIL_FROM must be an e-mail address, not {settings.DEFAULT_FROM_EMAIL!r}.")
    try:
        with mail.get_connection() as server:
            if to:
                mail.send_mail(settings.SITE_NAME, "Mail works.", None, [to], connection=server)
    except SMTPRecipientsRefused as error:
        _, reason = error.recipients.popitem()[1]
        raise Trouble(f"The server refuses {to}: {reason.decode(errors='replace')}") from error
    except SSLError as error:
        remedy = "Check the host in EMAIL_URL, and that its scheme fits its port."
        raise Trouble(f"No secure connection was made ({error.reason}). {remedy}") from error
    except (OSError, ValueError) as error:
        raise Trouble(f"{_said(error)} Check EMAIL_URL and EMAIL_FROM.") from error
    return f"A test went to {to}." if to else "The server lets us in. --mail-to sends a test."


def _public_address() -> str:
    if not settings.SITE_URL:
        return "SITE_URL is not set, which is right only on a home network."
    if path := urlsplit(settings.SITE_URL).path:
        raise Trouble(f"Take {path} off SITE_URL: the site needs a host name of its own.")
    try:
        down = _health_at(f"{settings.SITE_URL}/healthz")
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise Trouble(
            f"{settings.SITE_URL} does not lead to the site: {_said(error)} Check that the site "
            "and nginx run, that the domain points here, and that the certificate is valid."
        ) from error
    if down:
        raise Trouble(f'The site says that {", ".join(down)} is down. See "When a part is down".')
    return f"{settings.SITE_URL} answers, and all its parts are up."


def _health_at(url: str) -> list[str]:
    try:
        answer = urlopen(url, timeout=10)
    except HTTPError as error:
        if error.code != 503:
            raise
        answer = error
    with answer:
        return list(json.load(answer)["down"])


def _disk() -> str:
    free = shutil.disk_usage(settings.DATA_DIR).free
    words = f"{free // 2**20:,} MiB are free for {settings.DATA_DIR}."
    if free < LEAST_FREE_BYTES:
        raise Trouble(f"Only {words} Make room: on a full disk no move can be saved.")
    return words


def _backup() -> str:
    remedy = (
        "Run `chinchon backup FILE`. For one each day, enable chinchon-backup.timer, "
        "or with Docker start the service `backup`."
    )
    if not last_backup_mark().exists():
        raise Trouble(f"None has been made on this machine. {remedy}")
    age = timedelta(seconds=time.time() - last_backup_mark().stat().st_mtime)
    if age > OLDEST_BACKUP:
        raise Trouble(f"The last is {age.days} days old. {remedy}")
    return f"The last was made {age // timedelta(hours=1)} h ago."


def _said(error: Exception) -> str:
    return f"{str(error).rstrip('.')}."
