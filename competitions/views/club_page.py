"""A club's page, which its lasting link shows too: its table, its standings and its games."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import guest_names, guests
from accounts.guest_names import NameForm
from accounts.login import signup_policy
from accounts.login.signed_in import member_of, to_login
from accounts.models import User
from accounts.models.sanctions import FOR_GOOD
from accounts.refusals import Refusal
from competitions.clubs import club_tables, members, standings
from competitions.clubs.access import access_club, shows_its_people
from competitions.models import Club
from competitions.models.clubs import LONGEST_NAME
from games.guests.naming import player_named
from games.models import Table
from games.tables.sitting_down import sits_down
from games.views.links import Link
from games.views.page_data import shareable
from lobby.views.joining import preview_language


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
        return render(request, "clubs/old_link.html", status=410)
    is_visit = request.method != "POST" and not request.GET.keys() & {"part", "before"}
    if (
        is_visit
        and isinstance(request.user, User)
        and (own := club_tables.own_table(club, request.user))
    ):
        return redirect(own)
    if not member_of(request.user):
        signup_policy.note_invitation(request, FOR_GOOD)
    return _answer(request, club, leave_other, has_link=True)


def _answer(request: HttpRequest, club: Club, leave_other: bool, *, has_link: bool) -> HttpResponse:
    form = guest_names.form_for(request.user)
    if request.method == "POST":
        if "name" in request.POST and not member_of(request.user):
            form = NameForm(request.POST)
            user = _guest(request, club, form, has_link) if form.is_valid() else None
        elif isinstance(request.user, User) and guest_names.has_a_name(request.user):
            user = guests.user_or_guest(request)
        else:
            return to_login(request, request.path)
        if user and members.join(club, user).is_member and "only_join" not in request.POST:
            return redirect(club_tables.sit_down(club, user, leave_other=leave_other))
        if user:
            return redirect(request.path)
    context = _context(request, club) | {
        "form": form,
        "may_be_guest": not guest_names.obstacle_to_a_name(request, has_link=has_link),
        "is_name_taken": form.has_error("name", guest_names.NameTaken.code),
    }
    template = "clubs/club_body.html" if "part" in request.GET else "clubs/club.html"
    return render(request, template, context, status=400 if form.errors else 200)


def _guest(request: HttpRequest, club: Club, form: NameForm, has_link: bool) -> User | None:
    """None if the form now says why not. With `claim`, asks for the place of the namesake."""
    name = form.cleaned_data["name"]
    try:
        if (twin := members.namesake(club, name, request.user)) is None:
            return player_named(request, name, has_link=has_link)
        if "claim" not in request.POST:
            raise guest_names.NameTaken(name=twin.user.guest_name)
        claimant = guests.user_or_guest(request)
        members.join(club, claimant, place_of=twin)
    except Refusal as refusal:
        form.add_error("name", forms.ValidationError(refusal.message, refusal.code))
        return None
    return claimant


def _context(request: HttpRequest, club: Club) -> dict[str, Any]:
    own, tables = members.membership_of(request.user, club), standings.tables_of(club)
    admin = club.members.filter(is_admin=True).select_related("user").order_by("pk").first()
    context: dict[str, Any] = {
        "club": club,
        "own": own,
        "longest_name": LONGEST_NAME,
        "usual_table": _usual_table(club),
        "preview_language": admin and preview_language(admin.user),
    }
    if own and own.is_member:
        context["link"] = Link(shareable(request, club.link_path))
    if shows_its_people(club, own):
        live = tables.filter(status__in=[Table.Status.WAITING, Table.Status.PLAYING])
        context["live_tables"] = list(standings.with_players(live).order_by("pk"))
        context["has_waiting_table"] = any(each.is_waiting for each in context["live_tables"])
        context["standings"] = standings.standings(club, tables)
        asked = _HistoryPage(request.GET)
        context["before"] = asked.cleaned_data["before"] if asked.is_valid() else None
        games = standings.history(tables, context["before"])
        context["history"] = page = games[: standings.GAMES_A_PAGE]
        # A rematch of a recent game may open at any moment.
        context["series"] = {each.series_id for each in (*context["live_tables"], *games)}
        context["older"] = page[-1].pk if len(games) > len(page) else None
    return context


def _usual_table(club: Club) -> Table:
    """Never saved: it only lets the page describe the club's rules as it does a table's."""
    options = {name: value for name, value in club.table_options.items() if name != "computers"}
    return Table(access=Table.Access.INVITED, **options)
