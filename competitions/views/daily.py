"""The daily challenge of each preset: today's page, and that of each past day."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guests, relations
from accounts.login.signed_in import member_of
from accounts.models import User
from competitions.challenges import making, playing
from competitions.challenges.streaks import streak_of
from competitions.models import Challenge
from competitions.views import challenge_board
from games.engine.house_rules import PRESETS, nearest_preset
from games.tables import my_rules
from games.tables.rules_form import RulesForm

FIRST_DAY = date(2000, 1, 1)


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


class _DayForm(forms.Form):
    day = forms.DateField(input_formats=["%Y-%m-%d"])


@never_cache
def daily(request: HttpRequest, day: date | None = None) -> HttpResponse:
    # A POST and a day's address mean the standard one, wherever they are sent from.
    is_own = request.method != "POST" and day is None
    preset = _preset(request, my_rules.preset_of(request) if is_own else "standard")
    today = making.today(preset)
    if request.method != "POST" and "day" in request.GET:
        return _to_chosen_day(request, today, preset)
    day = _past_or_today(day, preset)
    if request.method == "POST":
        return _play(request, making.daily(day, preset))
    challenge, preview = making.stored_daily(day, preset), making.preview_of(day, preset)
    context: dict[str, Any] = {
        "day": day,
        "preset": preset,
        "presets": PRESETS,
        "challenge": preview,
        "today": today,
        "first_day": FIRST_DAY,
        "previous": day - timedelta(days=1) if day > FIRST_DAY else None,
        "next": day + timedelta(days=1) if day < today else None,
        "is_revealed": preview.deal_set.is_revealed,
    }
    if challenge:
        context |= challenge_board.board_context(request, challenge)
        context |= _of_the_day(request, context)
    template = "challenges/daily_body.html" if "part" in request.GET else "challenges/daily.html"
    return render(request, template, context)


@require_safe
@never_cache
def board(request: HttpRequest, day: date | None = None) -> HttpResponse:
    preset = _preset(request, "standard")
    challenge = making.stored_daily(_past_or_today(day, preset), preset)
    return challenge_board.board_json(request, challenge)


@require_safe
@never_cache
def on_front_page(request: HttpRequest) -> HttpResponse:
    return render(request, "challenges/teaser.html")


def _preset(request: HttpRequest, when_left_out: str) -> str:
    asked = request.GET.get("preset") or request.POST.get("preset") or when_left_out
    return nearest_preset(RulesForm({"preset": asked}).valid_rules())


def _past_or_today(day: date | None, preset: str) -> date:
    if day and not FIRST_DAY <= day <= making.today(preset):
        raise Http404
    return day or making.today(preset)


def _to_chosen_day(request: HttpRequest, today: date, preset: str) -> HttpResponse:
    form = _DayForm(request.GET)
    if form.is_valid() and FIRST_DAY <= form.cleaned_data["day"] <= today:
        return redirect(making.preview_of(form.cleaned_data["day"], preset))
    messages.error(request, _("There is no challenge for that day."))
    return redirect(reverse("daily", query={"preset": preset}))


def _play(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    begin = playing.practise if challenge.deal_set.is_revealed else playing.play
    return challenge_board.to_the_table(request, begin(challenge, guests.user_or_guest(request)))


def _of_the_day(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    user, board, rows = request.user, context["board"], context["rows"]
    more: dict[str, Any] = {}
    if isinstance(user, User):
        more["streak"] = streak_of(user)
    if (member := member_of(user)) and (friends := relations.friend_ids(member)):
        among = board.placed(board.entries.filter(user__in={member.pk, *friends}))
        more["friends"] = among if any(entry.user != member for _place, entry in among) else []
    if context["is_revealed"] and rows and rows[0][1].is_played_out:
        best = rows[0][1]
        more["best"] = None if relations.is_blocked(user, [best.user_id]) else best
    return more
