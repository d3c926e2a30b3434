"""Tables and their chat. No page here shows a secret, a move or a card."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.live import chat
from games.models import ChatLine, Table
from games.ranking.ledger import rates_bots
from games.wording.faces import shown_names
from games.wording.house_rules import rules_in_short
from lobby.admin.base import Action, ModerationAdmin
from lobby.moderation import actions


def _is_live(table: Table) -> bool:
    return table.status in (Table.Status.WAITING, Table.Status.PLAYING)


def _counts(table: Table) -> bool:
    if not table.has_game or table.game.voided:
        return False
    return table.game.rated or rates_bots(list(table.seats.select_related("user")))


@admin.register(Table)
class TableAdmin(ModerationAdmin):
    list_display = ("code", "host", "status", "seat_count", "limit", "rated", "created_at")
    list_filter = ("status",)
    list_select_related = ("host",)
    lookups = ("status__exact",)
    search_fields = ("code__exact",)
    fields = readonly_fields = (
        *list_display,
        "rounds",
        "house_rules",
        "access",
        "players",
        "rating",
        "action_links",
    )
    moderation = (
        Action(
            "abort", _("Abort"), lambda table, request, reason: actions.abort(table), fits=_is_live
        ),
        Action(
            "void",
            _("Void the rating"),
            lambda table, request, reason: actions.void_game(table),
            fits=_counts,
        ),
    )

    def players_of(self, target: Table) -> list[User]:
        return list(User.objects.filter(seats__table=target))

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        seats = list(table.seats.select_related("user"))
        named = zip(seats, shown_names(seats), strict=True)
        return ", ".join(f"{seat.place or '–'}. {name}" for seat, name in named)

    @admin.display(description=_("Rules"))
    def house_rules(self, table: Table) -> str:
        return rules_in_short(table)

    @admin.display(description=_("rating"))
    def rating(self, table: Table) -> StrOrPromise:
        if not table.has_game:
            return "–"
        if table.game.voided:
            return _("voided")
        return _("counts") if _counts(table) else _("does not count")


@admin.register(ChatLine)
class ChatLineAdmin(ModerationAdmin):
    list_display = ("text", "user", "table", "said_at", "hidden")
    lookups = ("user", "table")
    fields = readonly_fields = (*list_display, "action_links")
    moderation = (
        Action(
            "hide",
            _("Hide the line"),
            lambda line, request, reason: chat.hide(line),
            fits=lambda line: not line.hidden,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("user", "table")

    def players_of(self, target: ChatLine) -> list[User]:
        return [target.user]
