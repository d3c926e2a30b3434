"""Somebody who knows an account's password, but cannot log in until its address is confirmed."""

from django.http import HttpRequest

from accounts.models import User

_ACCOUNT, _ADDRESS = "unconfirmed_account", "unconfirmed_address"


def note_account(request: HttpRequest, user: User | None) -> None:
    """`user` is None if the address was taken, which the page must not give away."""
    request.session[_ACCOUNT] = user and [user.pk, user.get_session_auth_hash()]


def note_address(request: HttpRequest, address: str) -> None:
    request.session[_ADDRESS] = address


def account_of(request: HttpRequest) -> User | None:
    pk, password_then = request.session.get(_ACCOUNT) or (0, "")
    user = User.objects.members().filter(pk=pk).first()
    return user if user and user.get_session_auth_hash() == password_then else None


def address_of(request: HttpRequest) -> str:
    return str(request.session.get(_ADDRESS, ""))
