"""Players, with their reports and sanctions."""

from typing import Any

from django.contrib import admin
from django.db.models import ManyToManyField, QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.addresses import ownership
from accounts.models import User
from accounts.models.users import nickname_holds
from lobby.admin.base import ModerationAdmin
from lobby.admin.player_actions import PLAYER_ACTIONS
from lobby.evidence import studying
from lobby.evidence.figures import evidence_on
from lobby.models import Report

SHOWN = (
    "username",
    "guest_name",
    "owner",
    "own_bots",
    "about",
    "date_joined",
    "banned_until",
    "muted_until",
    "action_links",
    "history",
    "evidence",
)
RIGHTS = ("email", "is_staff", "is_superuser", "groups")


def _mark_of(bot: User) -> str:
    return gettext("(banned)") if bot.is_banned else ""


@admin.register(User)
class PlayerAdmin(ModerationAdmin):
    list_display: Any = (
        "username",
        "guest_name",
        "owner",
        "date_joined",
        "banned_until",
        "muted_until",
        "is_staff",
    )
    list_select_related = ("owner",)
    search_fields = ("search_key",)
    readonly_fields = SHOWN
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}
    moderation = PLAYER_ACTIONS

    def players_of(self, target: User) -> list[User]:
        return [target]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(getattr(request.user, "is_superuser", False))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj is None:
            return SHOWN
        only_if = {
            "guest_name": obj.is_guest,
            "owner": obj.is_bot,
            "own_bots": obj.bots.exists(),
            "evidence": studying.reported().filter(pk=obj.pk).exists(),
        }
        shown = tuple(name for name in SHOWN if only_if.get(name, True))
        return shown + RIGHTS if self.has_change_permission(request) and not obj.is_bot else shown

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        # Nobody takes their own rights away, so a site always keeps a superuser.
        return (*SHOWN, "is_staff", "is_superuser") if obj == request.user else SHOWN

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            ownership.replace(obj, obj.email)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if not search_term:
            return queryset, False
        return queryset.filter(nickname_holds(search_term)), False

    @admin.display(description=_("Bots"))
    def own_bots(self, player: User) -> str:
        links = (
            (reverse("admin:accounts_user_change", args=[bot.pk]), bot.name, _mark_of(bot))
            for bot in player.bots.order_by("pk")
        )
        return format_html_join(" · ", '<a href="{}"><bdi>{}</bdi></a> {}', links)

    @admin.display(description=_("Signs of cheating"))
    def evidence(self, player: User) -> str:
        cheating = player.reports.filter(is_open=True, reason=Report.Reason.CHEATING)
        context = evidence_on(player) | {"is_about_cheating": cheating.exists(), "player": player}
        return render_to_string("admin/evidence.html", context)

    @admin.display(description=_("Reports and sanctions"))
    def history(self, player: User) -> str:
        reports = player.reports.filter(is_open=True).select_related("reporter", "table", "line")
        context = {
            "player": player,
            "reports": reports.order_by("pk")[:50],
            "actions": player.moderator_actions.select_related("moderator").order_by("-pk")[:20],
        }
        return render_to_string("admin/player_history.html", context)
