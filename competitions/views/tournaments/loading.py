"""For every view of one tournament: loading it for whoever asks."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.login.signed_in import View, to_login
from competitions.models import Tournament
from competitions.tournaments.access import access_tournament, require_organiser


def of_a_tournament(view: Callable[..., HttpResponse]) -> View:
    """A visitor to a club's tournament logs in first."""

    @never_cache
    @wraps(view)
    def loaded(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        try:
            tournament = access_tournament(request.user, code)
        except Http404:
            if request.path.endswith((".json", ".csv", ".ics")):
                raise
            if request.user.is_authenticated:
                return render(request, "tournaments/not_found.html", status=404)
            hint = _(
                "A club’s tournament is for its members. Log in, or open the club’s link first."
            )
            messages.info(request, hint)
            return to_login(request, Tournament(code=code).get_absolute_url())
        page = view(request, tournament, **kwargs)
        if tournament.access == Tournament.Access.ANYONE:
            page.headers["X-Robots-Tag"] = "all"
        return page

    return loaded


def for_the_organiser(view: Callable[..., HttpResponse]) -> View:
    @of_a_tournament
    @wraps(view)
    def guarded(request: HttpRequest, tournament: Tournament, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return to_login(request, tournament.get_absolute_url())
        require_organiser(request.user, tournament)
        return view(request, tournament, **kwargs)

    return guarded
