"""Where allauth's behaviour is fitted to the site."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import nicknames
from accounts.models import User
from accounts.models.users import NICKNAME_TAKEN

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
