"""Sessions that keep their login, and its notices, through a change of `SECRET_KEY` or password."""

from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse

from accounts.models import PushSubscription, User


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """Renews a login that was made under a fallback key, and keeps its cookie.

        Django would give it a new cookie. A socket cannot set one, and an answer can be lost, and
        either would log a guest out for good.
        """
        data = super().load()
        if settings.SECRET_KEY_FALLBACKS and SESSION_KEY in data:
            user = User.objects.filter(pk=data[SESSION_KEY]).first()
            if user and data.get(HASH_SESSION_KEY) in list(user.get_session_auth_fallback_hash()):
                data[HASH_SESSION_KEY] = user.get_session_auth_hash()
                stored = self.model.objects.filter(session_key=self.session_key)
                stored.update(session_data=self.encode(data))
        return data

    def cycle_key(self) -> None:
        old_key, is_logged_in = self.session_key, SESSION_KEY in self
        super().cycle_key()
        if is_logged_in:
            subscriptions = PushSubscription.objects.filter(session_key=old_key or "")
            subscriptions.update(session_key=self.session_key)


class SessionMiddleware(middleware.SessionMiddleware):
    """Django deletes the cookie of a session that has ended. Another tab may have set a new one."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if request.method == "GET" and cookie is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response
