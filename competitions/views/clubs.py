"""The list of clubs, founding one, and what any member can do about theirs."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import guest_names
from accounts.login.signed_in import SignedInRequest, member_or_guest_required, to_login
from accounts.models import User
from accounts.refusals import done, wants_json
from competitions.clubs import founding, members, standings
from competitions.clubs.access import access_club
from competitions.clubs.club_tables import club_of_gathering
from competitions.clubs.forms import ClubNameForm
from competitions.clubs.lock import changing_club
from competitions.models import Club, Membership
from games.tables import my_rules
from games.tables.access import access_table, seat_of
from lobby.moderation.reports import report_words

MOST_LISTED = 100


def clubs(request: HttpRequest) -> HttpResponse:
    user, form = request.user, None
    if isinstance(user, User) and guest_names.has_a_name(user):
        form = ClubNameForm(user, request.POST if request.method == "POST" else None)
        if form.is_valid():
            usual = founding.usual_table(my_rules.rules_of(request))
            return redirect(founding.found(user, form.cleaned_data["name"], usual))
    elif request.method == "POST":
        return to_login(request, request.path)
    size = Count("memberships", filter=Q(memberships__state=Membership.State.MEMBER))
    listed = Club.objects.filter(is_listed=True).annotate(size=size).order_by("-size", "name")
    context = {"form": form, "listed": listed[:MOST_LISTED]}
    return render(request, "clubs/clubs.html", context, status=400 if form and form.errors else 200)


@never_cache
def of_table(request: HttpRequest, code: str) -> HttpResponse:
    """A part of the table's page: its club, or the offer to keep its players as one."""
    table, user = access_table(request.user, code), request.user
    if not (isinstance(user, User) and seat_of(user, table.seats.all())):
        return HttpResponse()
    if request.method == "POST":
        kept = founding.keep_group(table, user)
        return done(request) if wants_json(request) else redirect(kept)
    club = club_of_gathering(table.gathering_id)
    may_keep = not club and founding.group_at(table, user) and members.has_room_for_a_club(user)
    # The club's page then asks its admins for a name.
    is_new = club and club.name == founding.first_name()
    context: dict[str, object] = {
        "table": table,
        "club": club,
        "may_keep": may_keep,
        "is_new": is_new,
    }
    if club and table.is_waiting and club.members.filter(user=user).exists():
        others = club.tables.live().filter(paused_at=None).exclude(gathering=table.gathering_id)
        context["others"] = standings.with_players(others).order_by("pk")
    return render(request, "clubs/of_table.html", context)


@require_POST
@member_or_guest_required
def leave(request: SignedInRequest, code: str) -> HttpResponse:
    members.leave(access_club(request.user, code), request.user)
    messages.success(request, _("You are no longer in the club."))
    return redirect("clubs")


@require_POST
@member_or_guest_required
def report(request: SignedInRequest, code: str) -> HttpResponse:
    with changing_club(access_club(request.user, code).pk) as club:
        report_words(request.user, club, club.name)
    return done(request, _("Thank you. The moderators will look at it."))
