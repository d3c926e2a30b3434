"""The actions on a player, with their forms."""

from datetime import datetime, timedelta

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import guest_names, nicknames, sanctions
from accounts.models import Sanction, User
from accounts.models.sanctions import FOR_GOOD
from accounts.typed_text import TypedLine
from games.views.page_data import shareable
from lobby.admin.base import CLOSE_REPORTS, Action, ReasonForm
from lobby.moderation import actions

LENGTHS = {
    "1": _("An hour"),
    "24": _("A day"),
    "168": _("A week"),
    "720": _("30 days"),
    "0": _("For good"),
}


class ToldForm(ReasonForm):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=500,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("The player sees this."),
    )


class TimedForm(ToldForm):
    hours = forms.TypedChoiceField(
        label=_("Length"), choices=list(LENGTHS.items()), coerce=int, initial=24
    )


class NicknameForm(ToldForm):
    nickname = forms.CharField(
        label=_("Nickname"), required=False, help_text=_("Left empty, a neutral one is made.")
    )

    def clean_nickname(self) -> str:
        if nickname := nicknames.tidy(self.cleaned_data["nickname"]):
            nicknames.validate(nickname)
            if User.objects.named(nickname).exists():
                raise forms.ValidationError(_("Somebody already has this nickname."))
        return nickname


class TextForm(ToldForm):
    text = TypedLine(label=_("Text"), max_length=200, required=False)


def _end(hours: int) -> datetime:
    return timezone.now() + timedelta(hours=hours) if hours else FOR_GOOD


def _warn(player: User, request: HttpRequest, reason: str) -> None:
    sanctions.impose(player, Sanction.Kind.WARNING, reason)


def _mute(player: User, request: HttpRequest, reason: str, hours: int) -> None:
    sanctions.impose_instead(player, Sanction.Kind.MUTE, reason, _end(hours))


def _ban(player: User, request: HttpRequest, reason: str, hours: int) -> None:
    actions.ban(player, reason, _end(hours))


def _rename(player: User, request: HttpRequest, reason: str, nickname: str) -> None:
    is_free = nickname and not User.objects.named(nickname).exists()
    actions.replace_nickname(player, reason, nickname if is_free else f"player#{player.pk}")


def _rewrite(player: User, request: HttpRequest, reason: str, text: str) -> None:
    actions.replace_text(player, reason, text)


def _password_link(player: User, request: HttpRequest, reason: str) -> str:
    link = shareable(request, actions.password_path(player))
    return _("One-time link for %(name)s: %(link)s") % {"name": player, "link": link}


def _exists(player: User) -> bool:
    return player.is_active


def _is_sanctioned(player: User) -> bool:
    if player.is_bot:
        # Its owner's ban is lifted on the owner's page.
        return bool(sanctions.in_force(player, Sanction.Kind.BAN))
    return player.is_banned or player.is_muted or player.is_barred


def _is_member(player: User) -> bool:
    return player.is_member and not player.is_bot


def _reads_and_writes(player: User) -> bool:
    """A bot does neither, so its owner is the one to warn."""
    return guest_names.has_a_name(player) and not player.is_bot


PLAYER_ACTIONS = (
    Action("warn", _("Warn"), _warn, ToldForm, _reads_and_writes),
    Action("mute", _("Mute"), _mute, TimedForm, _reads_and_writes),
    # A banned admin could not open the admin to lift it.
    Action("ban", _("Ban"), _ban, TimedForm, _exists, may_touch_self=False),
    Action(
        "lift",
        _("Lift sanctions"),
        lambda player, request, reason: actions.lift(player),
        fits=_is_sanctioned,
    ),
    Action("rename", _("Replace nickname"), _rename, NicknameForm, guest_names.has_a_name),
    Action("rewrite", _("Replace text"), _rewrite, TextForm, _is_member),
    Action(
        "void",
        _("Void all ratings"),
        lambda player, request, reason: actions.void_all_games(player),
    ),
    # Whoever holds the link can log in as the player, and so see their address.
    Action(
        "password", _("Make a password link"), _password_link, fits=_is_member, needs_superuser=True
    ),
    CLOSE_REPORTS,
)
