"""Guests: visitors who play without registering."""

from collections.abc import Iterator
from contextlib import contextmanager

from allauth.account.utils import get_next_redirect_url
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext, gettext_lazy

from accounts.login import signup_policy
from accounts.models import User
from accounts.refusals import Refusal
from broadcast.nudges import nudge_about

# Through these pages a guest could get an address or a way to log in without ever registering.
_FOR_MEMBERS = (
    "account_email",
    "account_change_password",
    "account_set_password",
    "socialaccount_connections",
)
_FOR_NEWCOMERS = ("account_login", "account_signup")
_FORMER_GUEST = "former_guest"


class TooManyGuests(Refusal):
    code = "too_many_guests"
    sentence = gettext_lazy(
        "Playing without an account is not possible right now. Please register."
    )


def user_or_guest(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        return log_in_as_guest(request)
    # A guest has nothing but this cookie, so it is renewed whenever they come to play.
    request.session.modified |= request.user.is_guest
    return request.user


def log_in_as_guest(request: HttpRequest) -> User:
    guest = take_former_guest(request) or _new_guest(request)
    auth.login(request, guest)
    return guest


def _new_guest(request: HttpRequest) -> User:
    if not (settings.CHINCHON_GUESTS_AN_HOUR and ratelimit.consume(request, action="new_guest")):
        raise TooManyGuests
    guest = User.objects.create_user(f"#{get_random_string(16)}", is_guest=True)
    # No nickname can hold a #, so this one is free.
    guest.username = gettext("Guest") + f"#{guest.pk}"
    guest.save(update_fields=["username"])
    return guest


def promoted(request: HttpRequest) -> User | None:
    """The guest's own row, to be registered in place, so that their games stay theirs."""
    if not (isinstance(request.user, User) and request.user.is_guest):
        return None
    # Locked: another tab may be registering the same guest.
    guests = User.objects.select_for_update(no_key=True).filter(is_guest=True)
    if guest := guests.filter(pk=request.user.pk).first():
        guest.is_guest, guest.guest_name, guest.lost_nickname = False, "", ""
        guest.date_joined = timezone.now()
        nudge_about(guest.pk)
    auth.logout(request)
    return guest


@contextmanager
def kept_in_session(request: HttpRequest) -> Iterator[None]:
    """Logging a guest out empties the session. The new one still knows whose games to keep."""
    is_guest = isinstance(request.user, User) and request.user.is_guest
    kept = {_FORMER_GUEST: request.user.pk, **signup_policy.noted(request)} if is_guest else {}
    yield
    request.session.update(kept)


def take_former_guest(request: HttpRequest) -> User | None:
    pk = request.session.pop(_FORMER_GUEST, None)
    return User.objects.filter(pk=pk, is_guest=True).first() if pk else None


class GuestMiddleware(MiddlewareMixin):
    """Keeps guests off the pages for members, and members off those for logging in."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        page = request.resolver_match.url_name if request.resolver_match else None
        if page not in _FOR_MEMBERS + _FOR_NEWCOMERS or not isinstance(request.user, User):
            return None
        if request.user.is_guest and page in _FOR_MEMBERS:
            return redirect("account_signup")
        if request.user.is_member and page in _FOR_NEWCOMERS:
            return HttpResponseRedirect(get_next_redirect_url(request) or "/")
        return None
