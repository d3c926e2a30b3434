"""The banner that leads a player back to their table, and calls them when they are awaited."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache

from accounts.models import AnyUser, User
from games.clocks import absent_players
from games.models import Table
from games.tables import seating


@dataclass(frozen=True)
class Company:
    names: list[str]
    is_full: bool
    seconds_left: int | None
    """Until the player's seat is freed."""


def company_at(table: Table, user: AnyUser) -> Company:
    seats = list(table.seats.select_related("user"))
    is_full, seconds_left = len(seats) >= table.seat_count, None
    own = absent_players.at_risk().filter(user=user.pk)
    if is_full and (freed_at := absent_players.seat_freed_at(table, own)):
        seconds_left = max(0, int((freed_at - timezone.now()).total_seconds()))
    names = [seat.name for seat in seats if seat.user_id not in (None, user.pk)]
    return Company(names, is_full, seconds_left)


@never_cache
def way_back(request: HttpRequest) -> HttpResponse:
    """`?waiting` comes from a page that was opened while the player had a seat before the start.

    `?besides` names the table whose page asks.
    """
    context = {"was_waiting": "waiting" in request.GET, "besides": request.GET.get("besides")}
    return render(request, "parts/way_back.html", context)


@never_cache
def own_table(request: HttpRequest) -> HttpResponse:
    """For the page of a full site, which does not look up whose browser it is shown in."""
    table = seating.active_table(request.user)
    if table is None and isinstance(request.user, User):
        # A challenge and a paused game hold no seat.
        table = seating.unfinished_tables(request.user).last()
    return redirect(table) if table else render(request, "games/no_table.html")


def active_table(request: HttpRequest) -> dict[str, Any]:
    """Lets every page show the way back to the player's table."""
    return {"active_table": SimpleLazyObject(lambda: seating.active_table(request.user))}
