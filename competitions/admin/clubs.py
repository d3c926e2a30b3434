"""Moderating clubs' names. No page here shows a club's link."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.typed_text import TypedLine
from competitions.clubs.lock import changing_club
from competitions.models.clubs import LONGEST_NAME, Club
from lobby.admin.base import Action, ModerationAdmin, ReasonForm


class NameForm(ReasonForm):
    name = TypedLine(
        label=_("The club's name"),
        max_length=LONGEST_NAME,
        required=False,
        help_text=_("Left empty, a neutral one is made."),
    )


def _rename(club: Club, request: HttpRequest, reason: str, name: str) -> None:
    with changing_club(club.pk) as club:
        club.name, club.lost_name = name or f"#{club.pk}", club.name
        club.save(update_fields=["name", "lost_name"])
        _close_reports(club, request, reason)


def _unlist(club: Club, request: HttpRequest, reason: str) -> None:
    Club.objects.filter(pk=club.pk).update(is_listed=False, may_be_listed=False)


def _allow_listing(club: Club, request: HttpRequest, reason: str) -> None:
    Club.objects.filter(pk=club.pk).update(may_be_listed=True)


def _close_reports(club: Club, request: HttpRequest, reason: str) -> None:
    club.reports.update(is_open=False)


def _dissolve(club: Club, request: HttpRequest, reason: str) -> None:
    with changing_club(club.pk) as club:
        club.delete()


@admin.register(Club)
class ClubAdmin(ModerationAdmin):
    list_display = ("name", "open_reports", "is_listed", "created_at")
    search_fields = ("name", "code__exact")
    fields = readonly_fields = (
        "name",
        "is_listed",
        "created_at",
        "admins",
        "reported",
        "action_links",
    )
    moderation = (
        Action("rename", _("Replace the name"), _rename, NameForm),
        Action("unlist", _("Take off the list"), _unlist, fits=lambda club: club.may_be_listed),
        Action(
            "allow", _("Allow listing"), _allow_listing, fits=lambda club: not club.may_be_listed
        ),
        Action("close", _("Close reports"), _close_reports),
        Action("dissolve", _("Dissolve"), _dissolve),
    )

    def get_ordering(self, request: HttpRequest) -> list[str]:
        return []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        reported = Club.objects.annotate(open=Count("reports", filter=Q(reports__is_open=True)))
        return reported.order_by("-open", "-pk")

    @admin.display(description=_("open reports"), ordering="open")
    def open_reports(self, club: Any) -> int:
        return int(club.open)

    @admin.display(description=_("admins"))
    def admins(self, club: Club) -> str:
        admins = club.members.filter(is_admin=True).select_related("user")
        return ", ".join(each.user.username for each in admins)

    @admin.display(description=_("open reports"))
    def reported(self, club: Club) -> str:
        reports = club.reports.filter(is_open=True).select_related("reporter").order_by("pk")[:50]
        rows = ((each.made_at.date(), each.reporter or "–", each.name) for each in reports)
        return format_html_join("", "<p>{} · <bdi>{}</bdi> · <bdi>{}</bdi></p>", rows)
