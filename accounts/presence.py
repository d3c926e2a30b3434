"""The stored heartbeat of each web process, and who is online."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

from django.db import connection as database
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Connection, WebProcess
from accounts.refusals import Refusal
from broadcast.nudges import nudge_followers

BEAT_SECONDS = 1
REST_SECONDS = 10
"""While nobody is on the site, what is done every second is done only this often."""

DEAD_AFTER = timedelta(seconds=5)
"""A process whose last heartbeat is older than this counts as dead."""

LATE_AFTER = timedelta(seconds=3)
"""If a process served nothing for this long, moves were held up, so turns get new time."""


class SignedOut(Refusal):
    code = "signed_out"
    sentence = _("You have been logged out.")


class Banned(SignedOut):
    sentence = _("You are banned. Reload the page to see why.")

    def as_frame(self) -> dict[str, str]:
        return super().as_frame() | {"cause": "ban"}


class TooManySockets(Refusal):
    code = "too_many_sockets"
    sentence = _("You have this site open in too many tabs. Close some, then reload.")


def register(process_id: UUID) -> None:
    times = dict.fromkeys(("beat_at", "served_until", "alive_since"), timezone.now())
    WebProcess.objects.get_or_create(id=process_id, defaults=times)


def beat(process_id: UUID, served_until: datetime, **state: object) -> bool:
    """Stores a heartbeat. False if the sweep has meanwhile given this process up."""
    # Connect before reading the time, so that a long wait for a connection counts as a gap.
    database.ensure_connection()
    now = timezone.now()
    state |= {"beat_at": now, "served_until": served_until}
    process = WebProcess.objects.filter(id=process_id, stopping=False)
    unbroken = process.filter(served_until__gte=served_until - LATE_AFTER).update(**state)
    return bool(unbroken or process.update(**state, alive_since=now))


def note_stopping(process_id: UUID) -> None:
    WebProcess.objects.filter(id=process_id).update(stopping=True)


def living_processes() -> QuerySet[WebProcess]:
    return WebProcess.objects.filter(beat_at__gte=timezone.now() - DEAD_AFTER, stopping=False)


def full_processes() -> QuerySet[WebProcess]:
    return living_processes().filter(load__gte=WebProcess.FULL)


def is_site_full() -> bool:
    return full_processes().exists()


def tell_followers(*user_ids: int | None) -> None:
    """Those whose pages show whether these users are online."""
    for user_id in set(filter(None, user_ids)):
        nudge_followers("player", user_id)


def online_among(user_ids: Iterable[int]) -> set[int]:
    connected = Connection.objects.filter(user__in=user_ids)
    return set(connected.values_list("user_id", flat=True))


def revoked_connections(process_id: UUID) -> tuple[list[int], list[int]]:
    """All of them, and those of banned users."""
    revoked = Connection.objects.filter(process_id=process_id, revoked=True)
    bans = dict(revoked.values_list("pk", "user__banned_until"))
    return list(bans), [pk for pk, until in bans.items() if until and until > timezone.now()]
