"""The actions on a player, with their forms."""

from datetime import datetime, timedelta

from django import forms
from django.http import HttpRequest
from django.utils import timezone

from accounts import nicknames, sanctions
from accounts.models import Sanction, User
from accounts.models.sanctions import FOR_GOOD
from accounts.typed_text import TypedLine
from games.table_page import shareable
from lobby import moderation
from lobby.admin.base import Action, ReasonForm

LENGTHS = {"1": "An hour", "24": "A day", "168": "A week", "720": "30 days", "0": "For good"}


class ToldForm(ReasonForm):
    reason = forms.CharField(
        max_length=500, widget=forms.Textarea({"rows": 3}), help_text="The player sees this."
    )


class TimedForm(ToldForm):
    hours = forms.TypedChoiceField(
        label="For", choices=list(LENGTHS.items()), coerce=int, initial=24
    )


class NicknameForm(ToldForm):
    nickname = forms.CharField(required=False, help_text="Left empty, a neutral one is made.")

    def clean_nickname(self) -> str:
        if nickname := nicknames.tidy(self.cleaned_data["nickname"]):
            nicknames.validate(nickname)
            if User.objects.named(nickname).exists():
                raise forms.ValidationError("Somebody already has this nickname.")
        return nickname


class TextForm(ToldForm):
    text = TypedLine(max_length=200, required=False)


def _end(hours: int) -> datetime:
    return timezone.now() + timedelta(hours=hours) if hours else FOR_GOOD


def _warn(player: User, request: HttpRequest, reason: str) -> None:
    sanctions.impose(player, Sanction.Kind.WARNING, reason)


def _mute(player: User, request: HttpRequest, reason: str, hours: int) -> None:
    sanctions.impose(player, Sanction.Kind.MUTE, reason, _end(hours))


def _ban(player: User, request: HttpRequest, reason: str, hours: int) -> None:
    moderation.ban(player, reason, _end(hours))


def _rename(player: User, request: HttpRequest, reason: str, nickname: str) -> None:
    is_free = nickname and not User.objects.named(nickname).exists()
    moderation.replace_nickname(player, reason, nickname if is_free else f"player#{player.pk}")


def _rewrite(player: User, request: HttpRequest, reason: str, text: str) -> None:
    moderation.replace_text(player, reason, text)


def _password_link(player: User, request: HttpRequest, reason: str) -> str:
    return f"One-time link for {player}: {shareable(request, moderation.password_path(player))}"


def _close_reports(player: User, request: HttpRequest, reason: str) -> None:
    player.reports.update(is_open=False)


PLAYER_ACTIONS = (
    Action("warn", "Warn", _warn, ToldForm),
    Action("mute", "Mute", _mute, TimedForm),
    Action("ban", "Ban", _ban, TimedForm),
    Action("lift", "Lift sanctions", lambda player, _, reason: moderation.lift(player)),
    Action("rename", "Replace nickname", _rename, NicknameForm),
    Action("rewrite", "Replace text", _rewrite, TextForm),
    Action("void", "Void all ratings", lambda player, _, reason: moderation.void_all_games(player)),
    Action("password", "Make a password link", _password_link),
    Action("close", "Close reports", _close_reports),
)
