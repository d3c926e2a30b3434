"""Making a bot's account."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import relations, sanctions
from accounts.login import tokens
from accounts.login.forms import NicknameTaken, nickname_field
from accounts.models import User
from accounts.refusals import Refusal


class TooManyBots(Refusal):
    code = "too_many_bots"
    sentence = _("You have as many bots as this site allows.")


class HasABannedBot(Refusal):
    code = "has_a_banned_bot"
    sentence = _("You cannot make a bot while one of yours is banned, even a deleted one.")


class BotForm(forms.Form):
    name = nickname_field()

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["name"].label = _("The bot's nickname")
        self.fields["name"].widget.attrs["autocomplete"] = "off"

    def clean_name(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["name"]))


def bots_of(owner: User) -> QuerySet[User]:
    return owner.bots.filter(is_active=True).order_by("pk")


def obstacle_to_making(owner: User) -> Refusal | None:
    own = list(owner.bots.filter(Q(is_active=True) | Q(banned_until__gt=timezone.now())))
    if sum(bot.is_active for bot in own) >= settings.CHINCHON_BOTS_A_MEMBER:
        return TooManyBots()
    if any(bot.is_banned for bot in own):
        return HasABannedBot()
    # A nickname is a way to say something.
    return sanctions.obstacle_to_writing(owner)


def make(owner: User, nickname: str) -> tuple[User, str]:
    """Gives the bot and its token."""
    try:
        with transaction.atomic():
            relations.lock_pair(owner, owner)
            owner.refresh_from_db()
            if obstacle := obstacle_to_making(owner):
                raise obstacle
            bot = User.objects.create_user(nickname, owner=owner, banned_until=owner.banned_until)
            return bot, tokens.renew(bot)
    except IntegrityError as error:
        raise NicknameTaken from error
