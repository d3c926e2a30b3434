"""A tournament's page and its live parts, the projector's view, and its files."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guest_names
from accounts.login import signup_policy
from accounts.login.signed_in import member_of
from accounts.models.sanctions import FOR_GOOD
from broadcast.nudges import SAME_FOR_ALL
from competitions.models import Result, Tournament
from competitions.models.tournaments import FEWEST_PLAYERS
from competitions.tournaments import calendars, entering, exports, overview, results, seasons
from competitions.tournaments.access import may_organise
from competitions.views.tournaments.board import (
    LARGE_BOARD_PAUSE_SECONDS,
    LARGE_FIELD,
    board_context,
    board_of,
)
from competitions.views.tournaments.loading import of_a_tournament
from games.guests import claims
from games.tables.access import access_table, find_table
from games.views.links import Link
from games.views.page_data import shareable

LOADS_A_SECOND = 8
"""Of the parts that differ for each player of a large field, all together."""


@require_safe
@of_a_tournament
def tournament_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    part = request.GET.get("part", "")
    if part == "board":
        is_open = tournament.access != Tournament.Access.CLUB
        is_shared = is_open and request.GET.get("language") == get_language()
        return HttpResponse(board_of(tournament), headers={SAME_FOR_ALL: "1"} if is_shared else {})
    if not (part or member_of(request.user)) and tournament.access == Tournament.Access.LINK:
        signup_policy.note_invitation(request, FOR_GOOD)
    template = "own_part.html" if part == "own" else "page.html"
    return render(request, f"tournaments/{template}", page_context(request, tournament))


def page_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    own = entering.entry_of(request.user, tournament)
    has_link = tournament.access == Tournament.Access.LINK
    obstacle = partial(entering.obstacle_to_joining, request.user, tournament, own)
    return (
        board_context(tournament)
        | own_context(request, tournament)
        | {
            "board": partial(board_of, tournament),
            "obstacle": obstacle,
            "name_obstacle": guest_names.obstacle_to_a_name(request, has_link=has_link),
            "form": guest_names.form_for(request.user),
            "may_organise": may_organise(request.user, tournament),
            "link": Link(shareable(request, tournament.get_absolute_url())),
            "link_label": _("The link, for the club’s members only")
            if tournament.access == Tournament.Access.CLUB
            else _("The link for joining"),
            "fewest": FEWEST_PLAYERS,
            "claim": lambda: claims.claim_to_a_name(request.user, entering.entrants_of(tournament)),
            "listed": tournament.entries.filter(user__is_only_a_name=True)
            .select_related("user")
            .order_by("user__search_key"),
            "most_absences": results.MOST_ABSENCES,
            "break_seconds": settings.CHINCHON_STAGE_BREAK_SECONDS,
        }
    )


def own_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    own, size = entering.entry_of(request.user, tournament), tournament.players.count()
    return {
        "tournament": tournament,
        "own": own,
        "size": size,
        "pause_seconds": size // LOADS_A_SECOND if size > LARGE_FIELD else 0,
        "board_pause_seconds": LARGE_BOARD_PAUSE_SECONDS if size > LARGE_FIELD else 0,
        "present": overview.present_part(tournament, own),
        "is_knocked_out": overview.is_knocked_out(tournament, own),
        "tables_in_play": overview.tables_in_play(tournament),
        "seconds_left": overview.seconds_to_next_stage(tournament),
        "announcement": tournament.notes.announcements().order_by("pk").last(),
    }


@require_safe
@of_a_tournament
def stage_page(request: HttpRequest, tournament: Tournament, stage: int) -> HttpResponse:
    if not 1 <= stage <= tournament.stage:
        raise Http404
    meetings = list(overview.with_players(tournament.meetings.filter(stage=stage)))
    context = board_context(tournament) | {"stage": stage, "meetings": meetings}
    return render(request, "tournaments/stage.html", context)


@require_safe
@of_a_tournament
def screen(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    template = "screen_body.html" if "part" in request.GET else "screen.html"
    return render(request, f"tournaments/{template}", page_context(request, tournament))


@require_safe
@of_a_tournament
def season_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not (season := tournament.season):
        raise Http404
    context = {
        "tournament": tournament,
        "season": season,
        "rows": seasons.table_of(season),
        "weeks": overview.with_sizes(season.tournaments.all()).order_by("-pk")[:60],
    }
    return render(request, "tournaments/season.html", context)


@never_cache
def of_table(request: HttpRequest, code: str) -> HttpResponse:
    """Leads from a table to its tournament. With `?part`, it is a part of the table's page."""
    table = find_table(code)
    tournament = Tournament.objects.filter(meetings__table=table).first()
    # Its players find their way back even from a table that has been cancelled.
    if not (tournament and entering.entry_of(request.user, tournament)):
        access_table(request.user, code)
    if tournament is None:
        raise Http404
    if "part" not in request.GET:
        return redirect(tournament)
    context = own_context(request, tournament) | {"table": table}
    context["correction"] = tournament.notes.filter(corrected__table=table).order_by("pk").last()
    context["lines"] = (
        Result.objects.filter(meeting__table=table).select_related("entry__user").order_by("place")
    )
    return render(request, "tournaments/of_table.html", context)


@require_safe
@of_a_tournament
def standings_json(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return JsonResponse(exports.as_json(tournament))


@require_safe
@of_a_tournament
def standings_csv(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _file(exports.as_csv(tournament), "text/csv", tournament, "csv")


@require_safe
@of_a_tournament
def calendar(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not (tournament.starts_at or tournament.season):
        raise Http404
    content = calendars.as_calendar(tournament, partial(shareable, request))
    return _file(content, "text/calendar", tournament, "ics")


def _file(content: bytes, kind: str, tournament: Tournament, ending: str) -> HttpResponse:
    name = f"{slugify(tournament.name) or tournament.code}.{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(content, content_type=f"{kind}; charset=utf-8", headers=headers)
