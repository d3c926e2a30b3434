"""Ending the sockets and notices of somebody who logs out, changes password or is shut out."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import Connection, User
from broadcast.hub import announce
from broadcast.nudges import user_group


def revoke(user: User, connections: QuerySet[Connection]) -> None:
    if ids := list(connections.values_list("pk", flat=True)):
        # If the message is lost, each process still finds this mark at its next heartbeat.
        Connection.objects.filter(pk__in=ids).update(revoked=True)
        banned = ids if user.is_banned else []
        announce(user_group(user.pk), {"type": "revoked", "connections": ids, "banned": banned})


def after_logout(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        session_key = request.session.session_key or ""
        revoke(user, user.connections.filter(session_key=session_key))
        user.push_subscriptions.filter(session_key=session_key).delete()


def after_save(instance: object, created: bool, raw: bool, **kwargs: Any) -> None:
    if isinstance(instance, User) and not (created or raw):
        shut_out = instance.is_banned or not instance.is_active
        still_valid = "" if shut_out else instance.get_session_auth_hash()
        revoke(instance, instance.connections.exclude(auth_hash=still_valid))
        instance.push_subscriptions.exclude(auth_hash=still_valid).delete()
