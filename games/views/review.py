"""The review of a finished game, and trying its marked decisions again."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.after_game import retrying, reviews
from games.after_game.course import chart_of
from games.bots.explaining.decision import Decision
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.serialising import game_view
from games.engine.storing import Json, read_move
from games.live.roster import read_roster
from games.models import Review, Table
from games.tables.access import seat_of
from games.views.after_game import of_a_finished_game
from games.views.page_data import page_context
from games.wording import refusals
from games.wording.findings import as_played, in_words


class _TriedMove(forms.Form):
    type = forms.ChoiceField(
        choices=[(kind, kind) for kind in (Kind.DRAW, Kind.DISCARD, Kind.CLOSE)]
    )
    pile = forms.ChoiceField(choices=[(pile, pile) for pile in Pile], required=False)
    card = forms.CharField(required=False)

    def move_of(self, seat: int) -> Move:
        kind, pile = Kind(self.cleaned_data["type"]), self.cleaned_data["pile"]
        if kind is Kind.DRAW:
            return Move(kind, seat, Pile(pile or Pile.STOCK))
        return Move(kind, seat, card=self.cleaned_data["card"].lower())


def _of_a_decision(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    def guarded(request: HttpRequest, code: str, seq: int) -> HttpResponse:
        return of_a_finished_game(partial(view, seq=seq))(request, code)

    return require_safe(guarded)


@of_a_finished_game
def review(request: HttpRequest, table: Table) -> HttpResponse:
    """A POST asks for the player's own review; either method shows how far it is."""
    seat = _own_seat(request, table)
    if request.method == "POST":
        reviews.ask_for(table.pk, seat)
        return JsonResponse({"type": "done", "message": ""})
    found = Review.objects.filter(game_id=table.pk, seat=seat).first()
    made, rules = (found and found.findings) or {}, table.chosen_rules
    context = {
        "table": table,
        "rules": rules,
        "review": found,
        "chart": chart_of(made),
        "findings": [in_words(each, rules) for each in made.get("findings", [])],
        "good": [in_words(each, rules) for each in made.get("good", [])],
    }
    return render(request, "games/replay/review.html", context)


@_of_a_decision
def retry(request: HttpRequest, table: Table, seq: int) -> HttpResponse:
    seat = _own_seat(request, table)
    finding, later = _finding_and_later(table, seat, seq)
    roster = read_roster(table)
    view = game_view(observe(retrying.state_at(table, seq), seat), since=0)
    for shown, known in zip(view["seats"], roster.seat_views, strict=True):
        shown |= known | {"online": True, "rating_change": None, "series_wins": None}
    context = {
        "is_replay": True,
        "seat": seat,
        "rules": table.chosen_rules,
        "finding": in_words(finding, table.chosen_rules),
        "next": next(iter(later), None),
        "view": view | {"table": roster.table_view["table"]},
    }
    return render(request, "games/retry.html", page_context(request, table) | context)


@_of_a_decision
def verdict(request: HttpRequest, table: Table, seq: int) -> HttpResponse:
    """Nothing is stored: the move is in the query."""
    seat, asked = _own_seat(request, table), _TriedMove(request.GET)
    finding, _later = _finding_and_later(table, seat, seq)
    if not asked.is_valid():
        return HttpResponse(_("That is not a draw, a discard or a close."), status=400)
    state, tried = retrying.state_at(table, seq), asked.move_of(seat)
    retrying.require_legal(state, tried)
    judged = retrying.judge(Decision(observe(state, seat)), tried, read_move(finding["played"]))
    context = judged | {
        "rules": table.chosen_rules,
        "tried": as_played(tried, table.chosen_rules),
        "finding": in_words(finding | judged, table.chosen_rules, marked=tried),
    }
    return render(request, "games/replay/verdict.html", context)


def _own_seat(request: HttpRequest, table: Table) -> int:
    if seat := seat_of(request.user, table.seats.all()):
        return seat.number
    raise refusals.NotSeated


def _finding_and_later(table: Table, seat: int, seq: int) -> tuple[Json, list[Json]]:
    made = Review.objects.filter(game_id=table.pk, seat=seat, findings__has_key="course").first()
    findings = made.findings["findings"] if made and made.findings else []
    for place, finding in enumerate(findings):
        if finding["seq"] == seq:
            return finding, findings[place + 1 :]
    raise Http404
