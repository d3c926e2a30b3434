"""allauth's forms for logging in and registering, with nicknames in place of user names."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.core import context
from allauth.socialaccount import forms as social_forms
from django import forms
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.addresses import mail, ownership
from accounts.models import User
from accounts.models.users import NICKNAME_TAKEN
from accounts.refusals import Refusal

MOST_SHARING_AN_ADDRESS = 3
"""A login by address checks the password of each account that names it, which is slow."""


class NicknameTaken(Refusal):
    code = "nickname_taken"
    sentence = NICKNAME_TAKEN


def nickname_input() -> forms.TextInput:
    return forms.TextInput(
        {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
    )


def nickname_field() -> forms.CharField:
    return forms.CharField(
        label=_("Nickname"),
        help_text=format_lazy(
            _("The name that other players see: {shortest} to {longest} letters or digits."),
            shortest=nicknames.SHORTEST,
            longest=nicknames.LONGEST,
        ),
        widget=nickname_input(),
    )


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=_("Nickname or e-mail"), widget=nickname_input()
        )
        self.fields["password"].help_text = ""

    def clean_login(self) -> str:
        typed = nicknames.tidy(self.cleaned_data["login"])
        user = User.objects.named(typed).first()
        if user is None and ownership.accounts_naming(typed)[MOST_SHARING_AN_ADDRESS:].exists():
            raise forms.ValidationError(
                _("Several accounts name this address. Log in with your nickname.")
            )
        return user.username if user else typed

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> Any:
        # Otherwise allauth refuses a changed address until it is confirmed, which needs this login.
        self._login.email = None
        return super().login(request, redirect_url)


class _Registering:
    """What registering with a password and through a provider share."""

    account_already_exists: bool
    cleaned_data: dict[str, Any]

    def validate_unique_email(self, value: str) -> str:
        self.account_already_exists = ownership.is_taken(value)
        # With mail, only the address's owner learns that it is taken.
        if self.account_already_exists and not mail.is_set_up():
            raise forms.ValidationError(_("This address belongs to another account."))
        return value

    def save(self, request: HttpRequest) -> User:
        # Before the transaction, which on SQLite holds up every move. The adapter stores it.
        self.password_hash = make_password(self.cleaned_data.pop("password1", None))
        try:
            with transaction.atomic():
                mail.allow_a_new_link(self.cleaned_data["email"])
                user: User = super().save(request)  # type: ignore[misc]
                # A provider may have confirmed the address already.
                ownership.settle_claims(user)
        except IntegrityError as error:
            # Somebody took the nickname between this form's check and now.
            raise NicknameTaken from error
        return user


class SignupForm(_Registering, allauth_forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = nickname_field()
        self.fields["email"].help_text = _("Never shown to other players.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")

    @cached_property
    def own_account(self) -> User | None:
        """Of somebody who registers again: by going back, or to mend a mistyped address."""
        user = User.objects.member(self.data.get("username", ""))
        if user is None or ownership.has_confirmed_address(user):
            return None
        if mail.is_set_up() or user.email == self.data.get("email", "").strip().lower():
            proof = {"username": user.username, "password": self.data.get("password1", "")}
            # Raised after too many wrong guesses, just as when logging in.
            with suppress(forms.ValidationError):
                return user if get_adapter().authenticate(context.request, **proof) else None
        return None

    def clean_username(self) -> str:
        return self.own_account.username if self.own_account else str(super().clean_username())

    def validate_unique_email(self, value: str) -> str:
        return value if self.own_account else super().validate_unique_email(value)

    def save(self, request: HttpRequest) -> User:
        if not self.own_account:
            return super().save(request)
        if self.own_account.email != self.cleaned_data["email"]:
            ownership.replace(self.own_account, self.cleaned_data["email"])
        return self.own_account


class SocialSignupForm(_Registering, social_forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = nickname_field()
