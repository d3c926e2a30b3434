"""Signing sockets in and storing their connections, many at a time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts import presence
from accounts.login import tokens
from accounts.login.sessions import SessionStore
from accounts.models import AnyUser, Connection, User
from accounts.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Knock:
    process_id: UUID
    session_key: str
    browser: str | None = None
    """For a socket that stores a visitor too. It is the same for all tabs of one visitor."""
    token: str | None = field(default=None, repr=False)
    """A bot's, in place of a session."""


Admitted = tuple[AnyUser, Connection | None]


@transaction.atomic
def connect(knocks: Sequence[Knock]) -> list[Admitted | Refusal]:
    users = _users_by_session({each.session_key for each in knocks})
    bots = tokens.bots_by_token({each.token for each in knocks if each.token}, _locked_users())
    stored = Connection.objects.filter(user__in=[*users.values(), *bots.values()])
    rows = list(stored.values_list("user", "process__beat_at", "process__stopping"))
    alive_from = timezone.now() - presence.DEAD_AFTER
    tabs = Counter(
        user for user, beat_at, stopping in rows if beat_at >= alive_from and not stopping
    )

    def answer(knock: Knock) -> Admitted | Refusal:
        new = Connection(process_id=knock.process_id)
        if knock.token and knock.token not in bots:
            return tokens.WrongToken()
        if (user := bots[knock.token] if knock.token else users.get(knock.session_key)) is None:
            new.session_key = knock.browser or uuid4().hex
            return AnonymousUser(), None if knock.browser is None else new
        if user.is_banned:
            return presence.Banned()
        if tabs[user.pk] >= settings.CHINCHON_SOCKETS_A_USER:
            return presence.TooManySockets()
        tabs[user.pk] += 1
        new.user, new.session_key = user, knock.session_key
        new.auth_hash = user.get_session_auth_hash()
        return user, new

    answers = [answer(each) for each in knocks]
    Connection.objects.bulk_create(
        each[1] for each in answers if isinstance(each, tuple) and each[1]
    )
    presence.tell_followers(*tabs.keys() - {user for user, *_ in rows})
    return answers


def _locked_users() -> QuerySet[User]:
    """The lock keeps the count of tabs right across processes, and a ban from slipping between."""
    return User.objects.select_for_update(no_key=True).order_by("pk")


def _users_by_session(keys: set[str]) -> dict[str, User]:
    sessions = Session.objects.filter(session_key__in=keys, expire_date__gt=timezone.now())
    logins: dict[str, dict[str, Any]] = {
        key: login
        for key, stored in sessions.values_list("session_key", "session_data")
        if auth.SESSION_KEY in (login := SessionStore().decode(stored))
    }
    ids = [login[auth.SESSION_KEY] for login in logins.values()]
    by_id = {str(user.pk): user for user in _locked_users().filter(pk__in=ids, is_active=True)}
    return {
        key: user
        for key, login in logins.items()
        if (user := by_id.get(login[auth.SESSION_KEY])) and _still_holds(key, login, user)
    }


def _still_holds(session_key: str, login: dict[str, Any], user: User) -> bool:
    if constant_time_compare(login.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
        return True
    # Django renews a login that was made under an earlier secret key, and ends any other.
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return auth.get_user(request) == user


def disconnect(connections: Sequence[Connection]) -> list[None]:
    Connection.objects.filter(pk__in=[each.pk for each in connections]).delete()
    presence.tell_followers(*(each.user_id for each in connections))
    return [None] * len(connections)
