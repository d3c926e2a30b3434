"""Moderating clubs' names. No page here shows a club's link."""

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.typed_text import TypedLine
from competitions.admin.reported import ReportedAdmin
from competitions.clubs.lock import changing_club
from competitions.models.clubs import LONGEST_NAME, Club
from lobby.admin.base import CLOSE_REPORTS, Action, ReasonForm, close_reports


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
        close_reports(club, request, reason)


def _unlist(club: Club, request: HttpRequest, reason: str) -> None:
    Club.objects.filter(pk=club.pk).update(is_listed=False, may_be_listed=False)


def _allow_listing(club: Club, request: HttpRequest, reason: str) -> None:
    Club.objects.filter(pk=club.pk).update(may_be_listed=True)


def _dissolve(club: Club, request: HttpRequest, reason: str) -> None:
    with changing_club(club.pk) as club:
        club.delete()


@admin.register(Club)
class ClubAdmin(ReportedAdmin):
    list_display = ("name", "is_listed", "created_at")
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
        CLOSE_REPORTS,
        Action("dissolve", _("Dissolve"), _dissolve),
    )

    @admin.display(description=_("admins"))
    def admins(self, club: Club) -> str:
        admins = club.admins.select_related("user")
        return ", ".join(each.user.username for each in admins)
