"""For every view that seats a player: what happens if they already sit at another table."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.login.signed_in import View
from accounts.models import AnyUser
from accounts.refusals import previous_page
from games.play import pauses
from games.tables import seating
from games.tables.lock import changing
from games.wording import refusals

_OF_EVERY_FORM = ("csrfmiddlewaretoken", "once", "pause_other")


def sits_down(view: View) -> View:
    """Offers a player who sits elsewhere to leave or pause there, and then repeats the request."""

    @wraps(view)
    def offering(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if "pause_other" in request.POST:
            _pause_present_game(request.user)
        try:
            return view(request, leave_other="leave_other" in request.POST, **kwargs)
        except refusals.SeatedElsewhere as refusal:
            if getattr(request.user, "is_bot", False):
                raise
            fields = [item for item in request.POST.items() if item[0] not in _OF_EVERY_FORM]
            came_from = previous_page(request)
            context = {"other": refusal.table, "fields": fields, "this_page": came_from}
            return render(request, "games/seated_elsewhere.html", context, status=409)

    return offering


def _pause_present_game(user: AnyUser) -> None:
    if present := seating.active_table(user):
        with changing(present.pk) as table:
            seat = table.seats.held().filter(user=user.pk).first()
            if seat and table.has_game and table.policy.may_pause:
                pauses.pause(table, seat.number)
