"""Running a club: its settings, its rules, its link and its people."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.login.signed_in import SignedInRequest, member_or_guest_required
from accounts.models import User
from accounts.refusals import done
from competitions.clubs import club_tables, members, refusals
from competitions.clubs.access import access_club
from competitions.clubs.forms import ClubNameForm, ClubSettingsForm
from competitions.clubs.lock import changing_club
from competitions.models import Membership
from games.engine.house_rules import choices_for
from games.engine.lengths import Length
from games.engine.storing import Json, read_rules
from games.gatherings import coming, links
from games.models.tables import new_code
from games.tables.durations import form_data
from games.tables.forms import PrivateTableForm
from games.tables.sitting_down import sits_down

DEEDS: dict[str, Callable[[Membership, User], None]] = {
    "let-in": lambda membership, admin: members.let_in(membership),
    "shut-out": lambda membership, admin: members.shut_out(membership),
    "make-admin": lambda membership, admin: members.make_admin(membership),
    "hand-on": members.hand_on,
}


@never_cache
@member_or_guest_required
def club_settings(request: SignedInRequest, code: str) -> HttpResponse:
    club = access_club(request.user, code)
    members.require_admin(request.user, club)
    people = club.memberships.select_related("user").order_by("state", "since")
    context = {"club": club, "saved_name": club.name, "people": people}
    if "part" in request.GET:
        return render(request, "clubs/people.html", context)
    kind = ClubNameForm if "only_name" in request.POST else ClubSettingsForm
    form = kind(request.user, request.POST if request.method == "POST" else None, instance=club)
    if not form.is_valid():
        status = 400 if form.errors else 200
        return render(request, "clubs/settings.html", context | {"form": form}, status=status)
    with changing_club(club.pk):
        club.save(update_fields=form.changed_data)
    return redirect(club)


@member_or_guest_required
@sits_down
def club_rules(request: SignedInRequest, code: str, leave_other: bool) -> HttpResponse:
    """Any member opens a table with other rules. An admin can also make them the club's."""
    club = access_club(request.user, code)
    if not (own := club.members.filter(user=request.user).first()):
        raise refusals.NotAMember
    typed = request.POST if request.method == "POST" else None
    form = PrivateTableForm(typed, initial=_as_choices(club.table_options))
    if not form.is_valid():
        context = {"club": club, "own": own, "form": form, "data": form_data()}
        return render(request, "clubs/rules.html", context, status=400 if form.is_bound else 200)
    if "save" not in request.POST:
        gathering = club_tables.circle_of(club).gathering
        return redirect(
            coming.open_another(gathering, request.user, form.options(), leave_other=leave_other)
        )
    with changing_club(club.pk) as club:
        members.require_admin(request.user, club)
        fixed = ("access", "rated", "min_rating", "max_rating", "members_only", "bots_welcome")
        club.table_options = {
            name: each for name, each in form.options().items() if name not in fixed
        }
        club.save(update_fields=["table_options"])
    messages.success(request, _("These are now the club's rules."))
    return redirect(club)


def _as_choices(options: Json) -> Json:
    computers = options.get("computers", [])
    return choices_for(read_rules(options["rules"])) | {
        "seats": options["seat_count"],
        "limit": Length(options["limit"], options["rounds"]).key,
        "seconds": options["seconds"],
        "takeover": options["takeover"],
        "no_spectators": not options["watchable"],
        **({"bots": len(computers), "level": computers[0]} if computers else {}),
    }


@require_POST
@member_or_guest_required
def renew_link(request: SignedInRequest, code: str) -> HttpResponse:
    with changing_club(access_club(request.user, code).pk) as club:
        members.require_admin(request.user, club)
        club.token = new_code()
        club.save(update_fields=["token"])
        links.withdraw(club.gatherings)
    messages.success(request, _("The club has a new link. The old one no longer works."))
    return redirect(club)


@require_POST
@member_or_guest_required
def act_on_member(request: SignedInRequest, code: str, pk: int, deed: str) -> HttpResponse:
    if deed not in DEEDS:
        raise Http404
    with changing_club(access_club(request.user, code).pk) as club:
        members.require_admin(request.user, club)
        # Somebody else may just have dealt with it.
        if membership := club.memberships.filter(pk=pk).first():
            DEEDS[deed](membership, request.user)
    if not (membership and deed == "hand-on"):
        return done(request)
    messages.success(request, _("%(name)s now runs the club.") % {"name": membership.user.name})
    return redirect(club)
