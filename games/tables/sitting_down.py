"""For every view that seats a player: what happens if they already sit at another table."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.login.signed_in import View
from accounts.refusals import previous_page
from games.wording import refusals

_OF_EVERY_FORM = ("csrfmiddlewaretoken", "once")


def sits_down(view: View) -> View:
    """Offers a player who sits elsewhere to leave there, and then repeats the request."""

    @wraps(view)
    def offering(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, leave_other="leave_other" in request.POST, **kwargs)
        except refusals.SeatedElsewhere as refusal:
            fields = [item for item in request.POST.items() if item[0] not in _OF_EVERY_FORM]
            came_from = previous_page(request)
            context = {"other": refusal.table, "fields": fields, "this_page": came_from}
            return render(request, "games/seated_elsewhere.html", context, status=409)

    return offering
