"""What the pages of both kinds of challenge show, and their `board.json`."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import AnyUser
from accounts.refusals import bad_form
from competitions.challenges import playing
from competitions.challenges.boards import Board
from competitions.challenges.wording import line_to_share
from competitions.models import Challenge, Entry
from games.models import Table
from games.views.links import Link
from games.views.page_data import shareable

MOST_SHOWN = 50
PLAYERS_A_PAGE = 100
WARNED_WITHIN = timedelta(hours=2)


class _Page(forms.Form):
    page = forms.IntegerField(min_value=1, max_value=10**6, required=False)


def own_entry(challenge: Challenge, user: AnyUser) -> Entry | None:
    entries = challenge.entries.select_related("table", "user")
    return entries.filter(user=user.pk).first() if user.pk else None


def board_context(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    own, board = own_entry(challenge, request.user), Board(challenge)
    rows = board.placed(board.entries[:MOST_SHOWN])
    context: dict[str, Any] = {
        "challenge": challenge,
        "own": own,
        "board": board,
        "rows": rows,
        "link": Link(shareable(request, challenge.get_absolute_url())),
        "obstacle": None if own else playing.obstacle_to_playing(challenge, request.user),
        "is_revealed": challenge.deal_set.is_revealed,
    }
    if own and own.outcome:
        context |= {"place": board.place_of(own), "line": line_to_share(own)}
        if own.is_listed and own not in [entry for _place, entry in rows]:
            rows.append((context["place"], own))
    # A round's margins hint at its cards, so they are kept from whoever can still play it.
    if (own and own.outcome) or context["is_revealed"]:
        context["rounds"] = board.rounds(playing.LENGTH.rounds, own)
    return context


def to_the_table(request: HttpRequest, table: Table) -> HttpResponse:
    left = table.ends_at - timezone.now() if table.ends_at else None
    if left and timedelta() < left < WARNED_WITHIN and table.status != Table.Status.OVER:
        warning = _("Time left to finish this game: %(minutes)d min.")
        messages.warning(request, warning % {"minutes": left // timedelta(minutes=1)})
    return redirect(table)


def board_json(request: HttpRequest, challenge: Challenge | None) -> JsonResponse:
    asked = _Page(request.GET)
    if not asked.is_valid():
        return bad_form("bad_page", asked)
    if challenge is None:
        return JsonResponse({"players": [], "total": 0})
    board, first = Board(challenge), PLAYERS_A_PAGE * ((asked.cleaned_data["page"] or 1) - 1)
    players = [
        {"name": entry.user.name, "place": place, "margin": entry.margin, "outcome": entry.outcome}
        for place, entry in board.placed(board.entries[first : first + PLAYERS_A_PAGE])
    ]
    return JsonResponse({"players": players, "total": board.size})
