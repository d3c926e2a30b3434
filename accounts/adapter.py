"""Where allauth's behaviour is fitted to the site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url
from allauth.core import context
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext_lazy as _

from accounts import guests, nicknames, sanctions, signup_policy
from accounts.models import User
from accounts.models.users import NICKNAME_TAKEN
from accounts.signed_in import RETURNING_TO

logger = logging.getLogger(__name__)

_WRONG_LOGIN = _("That nickname or e-mail address does not go with that password.")
# The page itself shows these; a message would only push it down.
_UNSAID = ("logged_in.txt", "logged_out.txt", "email_confirmation_sent.txt")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": NICKNAME_TAKEN,
        "username_password_mismatch": _WRONG_LOGIN,
        "email_password_mismatch": _WRONG_LOGIN,
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        nickname = nicknames.tidy(username)
        nicknames.validate(nickname)
        if not shallow and User.objects.named(nickname).exists():
            raise self.validation_error("username_taken")
        return nickname

    def clean_email(self, email: str) -> str:
        if sanctions.is_address_banned(email):
            raise ValidationError(_("This address belongs to an account that is banned."))
        return email

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return signup_policy.is_open(request)

    def new_user(self, request: HttpRequest) -> User:
        return guests.promoted(request) or User()

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # The address may be confirmed in another browser, which knows nothing of this page.
        destination = iri_to_uri(get_next_redirect_url(request) or "")
        user.after_login = destination if len(destination) <= 200 else ""
        saved: User = super().save_user(request, user, form, commit)
        return saved

    def post_login(
        self, request: HttpRequest, user: User, *, redirect_url: str | None, **kwargs: Any
    ) -> Any:
        redirect_url = redirect_url or user.after_login
        request.session[RETURNING_TO] = redirect_url
        User.objects.filter(pk=user.pk).exclude(after_login="").update(after_login="")
        return super().post_login(request, user, redirect_url=redirect_url, **kwargs)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if not (message_template or "").endswith(_UNSAID):
            super().add_message(request, level, message_template, *args, **kwargs)

    def send_mail(self, template_prefix: str, email: str, context_data: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context_data)
        except OSError as error:
            logger.error("Mail could not be sent: %s", error)
            sentence = _("We could not send the e-mail. Please try again in a few minutes.")
            messages.error(context.request, sentence)


class SocialAdapter(DefaultSocialAccountAdapter):
    def new_user(self, request: HttpRequest, sociallogin: Any) -> User:
        # This is asked for on every login through a provider, so it must not touch a guest.
        return User()
