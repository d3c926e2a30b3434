"""The table's pages."""

from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.login.signed_in import SignedInRequest, View, to_login
from accounts.refusals import Refusal, done
from games.absences import pausing
from games.bots.levels import Level
from games.engine.cards import deck_for
from games.engine.grown_melds import with_grown_melds
from games.gatherings import coming
from games.models import RoundResult, Table
from games.play.missed_turns import missed_by
from games.tables import meanwhile, seating
from games.tables.access import access_table, find_table, seat_of
from games.tables.forms import LEVEL_NAMES
from games.tables.sitting_down import sits_down
from games.views.links import hosts_link
from games.views.page_data import page_context
from games.wording import refusals


def table_action(view: View) -> View:
    """A POST about a table. A visitor logs in first, and is brought back to the table."""

    @require_POST
    @wraps(view)
    def acting(request: HttpRequest, code: str) -> HttpResponse:
        if not request.user.is_authenticated:
            return to_login(request, reverse("table", args=[code]))
        return view(request, code=code)

    return acting


def no_entry(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    is_closed = isinstance(refusal, refusals.TableClosed)
    if not (request.user.is_authenticated or is_closed):
        if isinstance(refusal, refusals.NotYourTable):
            hint = _("This table is private. If you have no account, ask the host for its link.")
            messages.info(request, hint)
        return to_login(request, request.get_full_path())
    context = {"reason": refusal.message}
    return render(request, "games/no_entry.html", context, status=410 if is_closed else 403)


@require_safe
@never_cache
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        table = access_table(request.user, code)
    except Refusal as refusal:
        if isinstance(refusal, refusals.TableClosed) and (way_back := find_table(code).way_back):
            return redirect(way_back)
        own = seating.active_table(request.user)
        if own and own.gathering_id == find_table(code).gathering_id:
            return redirect(own)
        return no_entry(request, refusal)
    context = page_context(request, table) | {"link": hosts_link(request, table)}
    context["may_sit_elsewhere"] = not table.seats.filter(user=request.user.pk or 0, aside=False)
    context["practice_length"] = meanwhile.PRACTICE_LENGTH.key
    return render(request, "games/table.html", context)


@require_safe
@never_cache
def game_before(request: HttpRequest, code: str) -> HttpResponse:
    """A part of the waiting room: the gathering's game that is running, or else paused."""
    table = access_table(request.user, code)
    before = Table.objects.exclude(pk=table.pk).unfinished_game(table.gathering_id)
    context = {"before": before, "table": table}
    return render(request, "games/table/game_before.html", context)


@require_safe
def round_result(request: HttpRequest, code: str, number: int) -> JsonResponse:
    table = access_table(request.user, code)
    result = get_object_or_404(RoundResult, game_id=table.pk, number=number).result
    deck = deck_for(table.chosen_rules.for_seats(table.seat_count))
    return JsonResponse(with_grown_melds(result, deck))


@require_safe
@never_cache
def missed(request: HttpRequest, code: str) -> JsonResponse:
    table = access_table(request.user, code)
    seat = seat_of(request.user, table.seats.all())
    if seat is None:
        raise refusals.NotSeated
    if not table.has_game:
        raise refusals.NotStarted
    return JsonResponse(missed_by(seat))


@table_action
def leave(request: SignedInRequest, code: str) -> HttpResponse:
    # A click meant for the waiting room must not resign a game that has just begun.
    with suppress(refusals.TableClosed):
        table = access_table(request.user, code)
        if "cancel" in request.POST:
            seating.close_table(table, request.user)
        else:
            seating.leave_table(table, request.user, may_resign=False)
    return redirect("lobby")


@table_action
def add_computer(request: SignedInRequest, code: str) -> HttpResponse:
    table, level = access_table(request.user, code), request.POST.get("level", "")
    seating.seat_computer(table, request.user, level if level in LEVEL_NAMES else Level.NORMAL)
    return redirect(table)


@table_action
def remove(request: SignedInRequest, code: str) -> HttpResponse:
    table = access_table(request.user, code)
    act = seating.let_back if "undo" in request.POST else seating.remove_player
    act(table, request.user, request.POST.get("name", ""))
    return redirect(table)


@table_action
def start(request: SignedInRequest, code: str) -> HttpResponse:
    table = access_table(request.user, code)
    seating.start_early(table, request.user, without_absent="without_absent" in request.POST)
    return redirect(table)


@table_action
def go_on_call(request: SignedInRequest, code: str) -> HttpResponse:
    meanwhile.go_on_call(access_table(request.user, code), request.user)
    return done(request)


@table_action
@sits_down
def resume(request: SignedInRequest, code: str, leave_other: bool) -> HttpResponse:
    table = access_table(request.user, code)
    pausing.ask_to_resume(table.pk, request.user, leave_other=leave_other)
    return redirect(table)


@table_action
@sits_down
def rematch(request: SignedInRequest, code: str, leave_other: bool) -> HttpResponse:
    table = access_table(request.user, code)
    return redirect(coming.ask_for_rematch(table, request.user, leave_other=leave_other))
