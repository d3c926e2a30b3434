"""Challenging friends: making a challenge, its page, and its part of the table's page."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guest_names, guests, relations
from accounts.guest_names import GuestName
from accounts.login import signup_policy
from accounts.login.signed_in import member_of, to_login
from accounts.models import User
from competitions.challenges import making, playing
from competitions.challenges.players import among_friends_of, players_of
from competitions.challenges.refusals import ChallengeClosed
from competitions.models import Challenge
from competitions.views import challenge_board
from games.engine.house_rules import choices_for
from games.guests.naming import guest_from
from games.tables import my_rules
from games.tables.access import access_table
from games.tables.rules_form import RulesForm
from lobby.views.joining import preview_language

MOST_LISTED = 20


class PlayerForm(forms.Form):
    """Asks for a name if the player has none. A program may leave it out, and plays unnamed."""

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)
        self.request = request
        if not guest_names.has_a_name(request.user) and (not self.is_bound or "name" in self.data):
            self.fields["name"] = GuestName()

    def player(self, challenge: Challenge | None) -> User | None:
        """None if the form now says why not."""
        if not self.is_valid():
            return None
        if "name" not in self.fields:
            return guests.user_or_guest(self.request)
        company = players_of(Challenge.objects.filter(pk=challenge.pk if challenge else 0))
        return guest_from(
            self.request, self, User.objects.filter(company), has_link=bool(challenge)
        )


class NewChallengeForm(PlayerForm, RulesForm):
    """Under any rules."""


@never_cache
def new_challenge(request: HttpRequest) -> HttpResponse:
    if guest_names.obstacle_to_a_name(request, has_link=False):
        return to_login(request, request.path)
    form = NewChallengeForm(request, initial=my_rules.choices_of(request))
    if creator := form.player(None):
        return redirect(making.among_friends(creator, **choices_for(form.rules())))
    context = {
        "form": form,
        "days": making.LINK_LIFETIME.days,
        "challenges": among_friends_of(request.user)[:MOST_LISTED],
    }
    return render(request, "challenges/new.html", context, status=400 if form.errors else 200)


@never_cache
def challenge_page(request: HttpRequest, code: str) -> HttpResponse:
    challenge, form = _find(code), PlayerForm(request)
    if challenge.is_open and not member_of(request.user):
        signup_policy.note_invitation(request, challenge.open_until)
    must_log_in = bool(guest_names.obstacle_to_a_name(request, has_link=True))
    if request.method == "POST":
        if not (challenge.is_open or request.user.is_authenticated):
            raise ChallengeClosed
        if must_log_in:
            return to_login(request, request.path)
        if player := form.player(challenge):
            return challenge_board.to_the_table(request, playing.play(challenge, player))
    context = challenge_board.board_context(request, challenge)
    unfinished = challenge.entries.filter(outcome="").select_related("user").order_by("pk")
    own = context["own"]
    context |= {
        "form": form,
        "must_log_in": must_log_in,
        "unfinished": unfinished[: challenge_board.MOST_SHOWN],
        "may_replay": own and (own.is_played_out or context["is_revealed"]),
        "blocked": set().union(*relations.blocks_of([request.user.pk])) - {request.user.pk},
        "preview_language": challenge.creator and preview_language(challenge.creator),
    }
    template = "challenge_body.html" if "part" in request.GET else "challenge.html"
    return render(request, f"challenges/{template}", context, status=400 if form.errors else 200)


@require_safe
@never_cache
def board(request: HttpRequest, code: str) -> HttpResponse:
    return challenge_board.board_json(request, _find(code))


@require_safe
@never_cache
def of_table(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "challenges/of_table.html", {"table": access_table(request.user, code)})


def _find(code: str) -> Challenge:
    """Whoever has the code has the link."""
    challenges = Challenge.objects.select_related("deal_set", "creator")
    return get_object_or_404(challenges, code=code.lower(), day=None)
