"""Views that need a player who is logged in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.models import AnyUser, User
from accounts.refusals import previous_page

View = Callable[..., HttpResponse]

RETURNING_TO = "returning_to"
"""The session's key for the page that a login has just led back to."""


class SignedInRequest(HttpRequest):
    """The request of a view that only runs for somebody who is logged in."""

    user: User


def member_of(user: AnyUser) -> User | None:
    return user if isinstance(user, User) and user.is_member else None


def to_login(request: HttpRequest, destination: str) -> HttpResponse:
    """A guest is sent to register instead, which keeps their games."""
    page = "account_signup" if request.user.is_authenticated else "account_login"
    return redirect_to_login(destination, reverse(page))


def member_required(view: View) -> View:
    return _only_for(member_of, view)


def member_or_guest_required(view: View) -> View:
    return _only_for(lambda user: user.is_authenticated, view)


def _only_for(is_admitted: Callable[[AnyUser], object], view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if is_admitted(request.user):
            return view(request, **kwargs)
        is_get = request.method == "GET"
        return to_login(request, request.get_full_path() if is_get else previous_page(request))

    return guarded


def admin_login(request: HttpRequest) -> HttpResponse:
    """The admin takes no password of its own, so that allauth's limits on guessing cover it."""
    if request.user.is_staff:
        return redirect("admin:index")
    if member_of(request.user):
        raise PermissionDenied
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
