"""A club's page, which its lasting link shows too: its table, its standings and its games."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import guest_names, guests
from accounts.login import signup_policy
from accounts.login.signed_in import member_of, to_login
from accounts.models.sanctions import FOR_GOOD
from competitions.clubs import club_tables, members, standings
from competitions.clubs.access import access_club, shows_its_people
from competitions.models import Club
from competitions.models.clubs import LONGEST_NAME
from games.gatherings import coming
from games.guests.naming import player_from
from games.models import Table
from games.tables.access import seat_of
from games.tables.sitting_down import sits_down
from games.views.links import Link
from games.views.page_data import shareable
from games.wording.refusals import Removed
from lobby.views import joining


class _HistoryPage(forms.Form):
    before = forms.IntegerField(min_value=1, max_value=2**62)


@never_cache
@sits_down
def club_page(request: HttpRequest, code: str, leave_other: bool) -> HttpResponse:
    try:
        club = access_club(request.user, code)
    except Http404:
        if request.user.is_authenticated:
            raise
        return to_login(request, request.path)
    return _answer(request, club, leave_other, has_link=False)


@never_cache
@sits_down
def by_link(request: HttpRequest, token: str, leave_other: bool) -> HttpResponse:
    club = Club.objects.filter(token=token.lower()).first()
    if club is None:
        if "part" in request.GET:
            return render(request, "clubs/old_link_body.html")
        return render(request, "clubs/old_link.html", status=410)
    is_visit = request.method != "POST" and not request.GET.keys() & {"part", "before", "all"}
    if is_visit and (own := club_tables.circle_of(club).own_table(request.user)):
        return redirect(own)
    if not member_of(request.user):
        signup_policy.note_invitation(request, FOR_GOOD)
    return _answer(request, club, leave_other, has_link=True)


def _answer(request: HttpRequest, club: Club, leave_other: bool, *, has_link: bool) -> HttpResponse:
    circle, is_post = club_tables.circle_of(club), request.method == "POST"
    is_named = is_post and "name" in request.POST and not member_of(request.user)
    form = guest_names.form_for(request.user, request.POST if is_named else None)
    if is_post and joining.acts_on_a_claim(request, circle, form):
        return redirect(club)
    if is_post and not (is_named or guest_names.has_a_name(request.user)):
        return to_login(request, request.path)
    if is_post and (not is_named or player_from(request, form, circle.people, has_link=has_link)):
        user = guests.user_or_guest(request)
        if not members.join(club, user).is_member or "only_join" in request.POST:
            # Its own address, unlike its link, goes on working for them.
            return redirect(club)
        try:
            return redirect(coming.come(circle.gathering, user, leave_other=leave_other))
        except Removed as removed:
            way_out = _("“Other rules” opens a table of your own.")
            messages.warning(request, f"{removed.message} {way_out}")
            return redirect(club)
    context = _context(request, club) | joining.guest_context(request, circle, form)
    context["may_be_guest"] = not guest_names.obstacle_to_a_name(request, has_link=has_link)
    template = "clubs/club_body.html" if "part" in request.GET else "clubs/club.html"
    return render(request, template, context, status=400 if form.errors else 200)


def _context(request: HttpRequest, club: Club) -> dict[str, Any]:
    own, tables = members.membership_of(request.user, club), club.tables
    admins = list(club.admins.select_related("user").order_by("pk")[:2])
    is_kept_out = members.is_kept_out(club, request.user, own)
    context: dict[str, Any] = {
        "club": club,
        "own": own,
        "here": club.get_absolute_url() if own else request.path,
        "is_kept_out": is_kept_out,
        "must_ask": not own and members.must_ask(club, request.user),
        "all": "&all" if "all" in request.GET else "",
        "longest_name": LONGEST_NAME,
        "usual_table": _usual_table(club),
        "is_only_admin": admins == [own],
        "preview_language": admins and joining.preview_language(admins[0].user),
    }
    if own and own.is_member:
        context["link"] = Link(shareable(request, club.link_path))
    if shows_its_people(club, own):
        context["live_tables"] = live = list(standings.with_players(tables.live()).order_by("pk"))
        context["has_waiting_table"] = any(each.is_waiting for each in live)
        context["has_a_seat"] = any(
            each.is_waiting and seat_of(request.user, each.seats.all()) for each in live
        )
        context["has_game"] = any(each.is_running and not each.policy.is_solo for each in live)
        rows = standings.standings(club)
        shown = rows if "all" in request.GET else standings.leaders(rows, request.user.pk)
        context |= {"standings": standings.with_users(shown), "player_count": len(rows)}
        context["counted_pads"] = standings.counted_pads(club)
        asked = _HistoryPage(request.GET)
        context["before"] = asked.cleaned_data["before"] if asked.is_valid() else None
        games = standings.history(tables, context["before"])
        context["history"] = page = games[: standings.GAMES_A_PAGE]
        context["older"] = page[-1].pk if len(games) > len(page) else None
    return context


def _usual_table(club: Club) -> Table:
    """Never saved: it only lets the page describe the club's rules as it does a table's."""
    options = {name: value for name, value in club.table_options.items() if name != "computers"}
    return Table(access=Table.Access.INVITED, **options)
