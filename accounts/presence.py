"""The stored heartbeat of each web process, and the sockets that it holds."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection as database
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Connection, User, WebProcess
from accounts.refusals import Refusal
from broadcast.nudges import nudge_followers

BEAT_SECONDS = 1

DEAD_AFTER = timedelta(seconds=5)
"""A process whose last heartbeat is older than this counts as dead."""

LATE_AFTER = timedelta(seconds=3)
"""After this long without a heartbeat, moves may have been held up, so turns get new time."""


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
    now = timezone.now()
    WebProcess.objects.get_or_create(id=process_id, defaults={"beat_at": now, "alive_since": now})


def beat(process_id: UUID) -> bool:
    """Stores a heartbeat. False if the sweep has meanwhile removed this process as dead."""
    # Connect before reading the time, so that a long wait for a connection counts as a gap.
    database.ensure_connection()
    now = timezone.now()
    process = WebProcess.objects.filter(id=process_id)
    unbroken = process.filter(beat_at__gte=now - LATE_AFTER).update(beat_at=now)
    return bool(unbroken or process.update(beat_at=now, alive_since=now))


def note_stopping(process_id: UUID) -> None:
    WebProcess.objects.filter(id=process_id).update(stopping=True)


def living_processes() -> QuerySet[WebProcess]:
    return WebProcess.objects.filter(beat_at__gte=timezone.now() - DEAD_AFTER, stopping=False)


@transaction.atomic
def connect(process_id: UUID, user: User, session_key: str) -> Connection:
    # The lock keeps the count below right across processes, and a ban from slipping between.
    same = User.objects.filter(pk=user.pk, is_active=True, password=user.password)
    current = same.select_for_update(no_key=True).only("banned_until").first()
    if not (current and Session.objects.filter(session_key=session_key).exists()):
        raise SignedOut
    if current.is_banned:
        raise Banned
    alive = user.connections.filter(process__in=living_processes())
    if alive.count() >= settings.CHINCHON_SOCKETS_A_USER:
        raise TooManySockets
    tell_followers(user.pk)
    return user.connections.create(
        process_id=process_id, session_key=session_key, auth_hash=user.get_session_auth_hash()
    )


def tell_followers(*user_ids: int | None) -> None:
    """Those whose pages show whether these users are online."""
    for user_id in set(filter(None, user_ids)):
        nudge_followers("player", user_id)


def connect_visitor(process_id: UUID, browser: str = "") -> Connection:
    """`browser` is the same for all tabs of one visitor."""
    return Connection.objects.create(process_id=process_id, session_key=browser or uuid4().hex)


def of_banned_users(connections: list[int]) -> list[int]:
    banned = Connection.objects.filter(pk__in=connections, user__banned_until__gt=timezone.now())
    return list(banned.values_list("pk", flat=True))


def online_among(user_ids: Iterable[int]) -> set[int]:
    connected = Connection.objects.filter(user__in=user_ids)
    return set(connected.values_list("user_id", flat=True))


def revoked_connections(process_id: UUID) -> list[int]:
    revoked = Connection.objects.filter(process_id=process_id, revoked=True)
    return list(revoked.values_list("pk", flat=True))
