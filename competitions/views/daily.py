"""The daily challenge: today's page, and that of each past day."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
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

FIRST_DAY = date(2000, 1, 1)


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


class _DayForm(forms.Form):
    day = forms.DateField(input_formats=["%Y-%m-%d"])


@never_cache
def daily(request: HttpRequest, day: date | None = None) -> HttpResponse:
    today = making.today()
    if request.method != "POST" and "day" in request.GET:
        return _to_chosen_day(request, today)
    day = _past_or_today(day)
    if request.method == "POST":
        return _play(request, making.daily(day))
    challenge = _stored(day)
    context: dict[str, Any] = {
        "day": day,
        "challenge": making.preview_of(day),
        "today": today,
        "first_day": FIRST_DAY,
        "previous": day - timedelta(days=1) if day > FIRST_DAY else None,
        "next": day + timedelta(days=1) if day < today else None,
        "is_revealed": making.has_ended(day),
    }
    if challenge:
        context |= challenge_board.board_context(request, challenge)
        context |= _of_the_day(request, context)
    template = "challenges/daily_body.html" if "part" in request.GET else "challenges/daily.html"
    return render(request, template, context)


@require_safe
@never_cache
def board(request: HttpRequest, day: date | None = None) -> HttpResponse:
    return challenge_board.board_json(request, _stored(_past_or_today(day)))


@require_safe
@never_cache
def on_front_page(request: HttpRequest) -> HttpResponse:
    return render(request, "challenges/teaser.html")


def _past_or_today(day: date | None) -> date:
    if day and not FIRST_DAY <= day <= making.today():
        raise Http404
    return day or making.today()


def _stored(day: date) -> Challenge | None:
    return Challenge.objects.select_related("deal_set").filter(day=day).first()


def _to_chosen_day(request: HttpRequest, today: date) -> HttpResponse:
    form = _DayForm(request.GET)
    if form.is_valid() and FIRST_DAY <= form.cleaned_data["day"] <= today:
        return redirect("daily_of", form.cleaned_data["day"])
    messages.error(request, _("There is no challenge for that day."))
    return redirect("daily")


def _play(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    begin = playing.practise if challenge.deal_set.is_revealed else playing.play
    return challenge_board.to_the_table(request, begin(challenge, guests.user_or_guest(request)))


def _of_the_day(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    user, board, rows = request.user, context["board"], context["rows"]
    more: dict[str, Any] = {}
    if isinstance(user, User):
        more["streak"] = streak_of(user, context["today"])
    if (member := member_of(user)) and (friends := relations.friend_ids(member)):
        among = board.placed(board.entries.filter(user__in={member.pk, *friends}))
        more["friends"] = among if any(entry.user != member for _place, entry in among) else []
    if context["is_revealed"] and rows and rows[0][1].is_played_out:
        best = rows[0][1]
        more["best"] = None if relations.is_blocked(user, [best.user_id]) else best
    return more
