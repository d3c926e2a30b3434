"""The hooks by which we change allauth's behaviour."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from allauth.core import context
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext_lazy as _

from accounts import guests, languages, nicknames, sanctions
from accounts.addresses import mail, ownership, unconfirmed
from accounts.login import signup_policy
from accounts.login.signed_in import RETURNING_TO
from accounts.models import User
from accounts.models.users import NICKNAME_TAKEN

_WRONG_LOGIN = _("That nickname or e-mail address does not go with that password.")
# Messages of allauth's that we leave out, since the page or `mail` says the same.
_UNSAID = ("logged_in.txt", "logged_out.txt", "email_confirmation_sent.txt")
_ASKING_TO_CONFIRM = ("email_confirmation", "email_confirmation_signup", "account_already_exists")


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

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # By account. allauth counts by what was typed and by the host name, which a guesser varies.
        typed = credentials.get("email", credentials.get("username", "")).lower()
        by_address = User.objects.filter(email=typed).order_by("pk")
        account = by_address.first() or User.objects.named(typed).first()
        return f"account {account.pk}" if typed and account else typed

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
        social = getattr(form, "sociallogin", None)
        wanted = social.get_redirect_url(request) if social else get_next_redirect_url(request)
        destination = iri_to_uri(wanted or "")
        user.after_login = destination if len(destination) <= 200 else ""
        user.language = user.language or languages.chosen_in_browser(request)
        if mail.is_set_up():
            user.confirm_by = timezone.now() + unconfirmed.TIME_TO_CONFIRM
        super().save_user(request, user, form, commit=False)
        user.password = getattr(form, "password_hash", user.password)
        if commit:
            user.save()
        return user

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        with transaction.atomic():
            if is_confirmed := bool(super().confirm_email(request, email_address)):
                ownership.settle_claims(email_address.user)
        return is_confirmed

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        # Saving ends the notices of every other login. This one goes on, and keeps its own.
        own = user.push_subscriptions.filter(session_key=context.request.session.session_key or "")
        own.update(auth_hash=user.get_session_auth_hash())
        user.save()

    def login(self, request: HttpRequest, user: User) -> None:
        with guests.kept_in_session(request):
            super().login(request, user)

    def logout(self, request: HttpRequest) -> None:
        # allauth logs a guest out on the way through a provider, and at a link from a mail.
        with guests.kept_in_session(request):
            super().logout(request)

    def post_login(
        self, request: HttpRequest, user: User, *, redirect_url: str | None, **kwargs: Any
    ) -> Any:
        redirect_url = redirect_url or get_next_redirect_url(request)
        if not redirect_url or (user.after_login and _is_link_to_confirm(redirect_url)):
            redirect_url = user.after_login
        request.session[RETURNING_TO] = redirect_url
        language = user.language or languages.chosen_in_browser(request)
        User.objects.filter(pk=user.pk).update(after_login="", language=language, confirm_by=None)
        sanctions.inherit_from_deleted_account(user)
        if kwargs["signup"]:
            welcome = _("Welcome, %(name)s! Your account is ready.")
            messages.success(request, welcome % {"name": user.username})
        return super().post_login(request, user, redirect_url=redirect_url, **kwargs)

    def respond_email_verification_sent(self, request: HttpRequest, user: User | None) -> Any:
        unconfirmed.note_account(request, user)
        # Somebody who was sent here from their link has now shown that the account is theirs.
        if user and _is_link_to_confirm(wanted := get_next_redirect_url(request)):
            return redirect(wanted)
        return super().respond_email_verification_sent(request, user)

    def get_reset_password_from_key_url(self, key: str) -> str:
        link = super().get_reset_password_from_key_url(key)
        return str(passthrough_next_redirect_url(context.request, link, "next"))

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
        message = self.render_mail(template_prefix, email, context_data)
        if template_prefix.endswith(_ASKING_TO_CONFIRM):
            unconfirmed.note_address(context.request, email)
            mail.send_unless_just_sent(context.request, message)
        else:
            # A password link. What became of it would tell a stranger that the address is known.
            mail.send_silently(message)


def _is_link_to_confirm(address: str | None) -> bool:
    return (address or "").startswith(reverse("account_email_verification_sent"))


class SocialAdapter(DefaultSocialAccountAdapter):
    def new_user(self, request: HttpRequest, sociallogin: Any) -> User:
        # This is asked for on every login through a provider, so it must not touch a guest.
        return User()
