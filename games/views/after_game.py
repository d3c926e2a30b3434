"""The pages of a finished game."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.refusals import Refusal
from games.after_game.finished import log_of, record_of
from games.engine.observation import observe
from games.engine.records import states_of
from games.engine.serialising import game_view
from games.live.roster import read_roster
from games.models import Table
from games.tables.access import access_table, seat_of
from games.views.page_data import page_context
from games.wording import refusals

_COMPACT = {"separators": (",", ":")}


def of_a_finished_game(
    view: Callable[[HttpRequest, Table], HttpResponse],
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, code: str) -> HttpResponse:
        try:
            table = access_table(request.user, code)
            if table.status != Table.Status.OVER:
                raise refusals.NotOver
            return view(request, table)
        except Refusal as refusal:
            if request.path.endswith(".json"):
                return JsonResponse(refusal.as_frame(), status=403)
            return render(request, "games/no_entry.html", {"reason": refusal.message}, status=403)

    return never_cache(guarded)


@require_safe
@of_a_finished_game
def record(request: HttpRequest, table: Table) -> HttpResponse:
    return JsonResponse(record_of(table), json_dumps_params=_COMPACT)


@require_safe
@of_a_finished_game
def replay_page(request: HttpRequest, table: Table) -> HttpResponse:
    seats = list(table.seats.select_related("user"))
    context = {"seats": seats, "own_seat": seat_of(request.user, seats), "is_replay": True}
    return render(request, "games/replay.html", page_context(request, table) | context)


@require_safe
@of_a_finished_game
def replay_views(request: HttpRequest, table: Table) -> HttpResponse:
    """The table after every move, as one seat saw it, and beside that everybody's cards."""
    roster = read_roster(table)
    numbers = [str(seat.number) for seat in roster.seats]
    seat = int(asked if (asked := request.GET.get("seat", "")) in numbers else 0)
    views = [
        game_view(observe(state, seat)) | {"hands": state.round.hands}
        for state in states_of(*log_of(table))
    ]
    whole = {"table": roster.table_view["table"], "seats": roster.seat_views, "views": views}
    return JsonResponse(whole, json_dumps_params=_COMPACT)
