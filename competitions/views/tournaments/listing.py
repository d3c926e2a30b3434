"""The list of tournaments, making one, and a season's table."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.login.signed_in import SignedInRequest, member_required
from accounts.models import User
from accounts.refusals import Refusal
from competitions.models import Membership, Tournament
from competitions.tournaments import organising, overview
from competitions.tournaments.forms import TournamentForm
from games.tables import my_rules

MOST_LISTED, MOST_FINISHED = 50, 10


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    public, user = Tournament.objects.filter(access=Tournament.Access.ANYONE), request.user
    own = Tournament.objects.none()
    if isinstance(user, User):
        clubs = user.memberships.filter(state=Membership.State.MEMBER).values("club")
        entered = user.tournament_entries.values("tournament")
        own = Tournament.objects.filter(
            Q(pk__in=entered) | Q(organiser=user, club=None) | Q(club__in=clubs)
        )
    yours = list(overview.soonest_first(own)[:MOST_LISTED])
    others = overview.soonest_first(public.exclude(pk__in=[each.pk for each in yours]))
    context = {
        "yours": yours,
        "others": others[:MOST_LISTED],
        "finished": overview.latest_finished(public | own)[:MOST_FINISHED],
    }
    return render(request, "tournaments/list.html", context)


@member_required
def new_tournament(request: SignedInRequest) -> HttpResponse:
    club = request.GET.get("club")
    initial = {"access": Tournament.Access.CLUB, "club": club} if club else {}
    typed = request.POST if request.method == "POST" else None
    form = TournamentForm(request.user, typed, initial=my_rules.choices_of(request) | initial)
    if form.is_valid():
        try:
            made = organising.create(request.user, form.tournament_fields(), form.weekly_in())
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            form.warn_of_unknown_zone(request)
            return redirect(made)
    return render(
        request, "tournaments/new.html", {"form": form}, status=400 if form.errors else 200
    )
