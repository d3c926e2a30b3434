"""allauth's forms, speaking of nicknames."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.socialaccount import forms as social_forms
from django import forms
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.models import User
from accounts.models.users import NICKNAME_TAKEN
from accounts.refusals import Refusal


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
        help_text=_("The name that other players see: 3 to 20 letters or digits."),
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
        return user.username if user else typed


class SignupForm(allauth_forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = nickname_field()
        self.fields["email"].help_text = _("Never shown to other players.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")

    def save(self, request: HttpRequest) -> User:
        try:
            with transaction.atomic():
                user: User = super().save(request)
        except IntegrityError as error:
            # Somebody took the nickname between this form's check and now.
            raise NicknameTaken from error
        return user


class SocialSignupForm(social_forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = nickname_field()
