"""Moderating tournaments' words, and closing one."""

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.typed_text import TypedLine
from competitions.admin.reported import ReportedAdmin
from competitions.models import Season, Tournament
from competitions.models.tournaments import LONGEST_DESCRIPTION, LONGEST_TITLE
from competitions.tournaments import organising, seasons
from competitions.tournaments.lock import changing_tournament
from lobby.admin.base import CLOSE_REPORTS, Action, ReasonForm, close_reports


class NameForm(ReasonForm):
    name = TypedLine(
        label=_("The tournament's name"),
        max_length=LONGEST_TITLE,
        required=False,
        help_text=_("Left empty, a neutral one is made."),
    )


class DescriptionForm(ReasonForm):
    description = TypedLine(label=_("Description"), max_length=LONGEST_DESCRIPTION, required=False)


def _rename(tournament: Tournament, request: HttpRequest, reason: str, name: str) -> None:
    _replace(tournament, {"name": name or f"#{tournament.pk}"}, lost_name=tournament.name)


def _rewrite(tournament: Tournament, request: HttpRequest, reason: str, description: str) -> None:
    _replace(tournament, {"description": description})


def _replace(tournament: Tournament, words: dict[str, str], **more: str) -> None:
    """In every week of its season too."""
    Season.objects.filter(pk=tournament.season_id or 0).update(**words)
    weeks = Tournament.objects.filter(Q(pk=tournament.pk) | Q(season=tournament.season_id or 0))
    for pk in weeks.order_by("pk").values_list("pk", flat=True):
        with changing_tournament(pk) as week:
            Tournament.objects.filter(pk=pk).update(**words, **more)
            week.reports.update(is_open=False)


def _remove_notes(tournament: Tournament, request: HttpRequest, reason: str) -> None:
    with changing_tournament(tournament.pk) as tournament:
        tournament.notes.announcements().delete()
        tournament.notes.update(text="")


def _close(tournament: Tournament, request: HttpRequest, reason: str) -> None:
    if tournament.season:
        seasons.end(tournament.season)
    organising.cancel(tournament)
    close_reports(tournament, request, reason)


@admin.register(Tournament)
class TournamentAdmin(ReportedAdmin):
    list_display = ("name", "organiser", "state", "starts_at")
    list_select_related = ("organiser",)
    search_fields = ("name", "code__exact")
    fields = readonly_fields = (
        "name",
        "description",
        "organiser",
        "state",
        "starts_at",
        "reported",
        "action_links",
    )
    moderation = (
        Action("rename", _("Replace the name"), _rename, NameForm),
        Action("rewrite", _("Replace the description"), _rewrite, DescriptionForm),
        Action(
            "silence", _("Remove the announcements"), _remove_notes, fits=lambda t: t.notes.exists()
        ),
        CLOSE_REPORTS,
        Action("cancel", _("Close the tournament"), _close, fits=lambda each: each.is_live),
    )
