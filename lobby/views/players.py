"""Finding a player, and a player's page and card."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.db.models.functions import Length
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html

from accounts import bots, guest_names, relations
from accounts.login.signed_in import SignedInRequest, member_of, member_or_guest_required
from accounts.models import AnyUser, User
from accounts.models.users import nickname_holds
from games.guests import naming
from games.ranking.counts import WITH_COMPUTERS, jokers_expected
from games.tables import seating
from lobby import profiles, progress
from lobby.charts import line_chart
from lobby.moderation.reports import appears_in_public, may_report

MOST_FOUND = 30
_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class _HistoryPage(forms.Form):
    # Microseconds since 1970.
    before = forms.IntegerField(min_value=0, max_value=10**17)


class _OpenPage(forms.Form):
    page = forms.IntegerField()


def member_or_404(nickname: str) -> User:
    if player := User.objects.member(nickname):
        return player
    raise Http404


def met_by(user: AnyUser, nickname: str) -> User | None:
    """Somebody whom the user may report or block."""
    other = User.objects.named(nickname).filter(is_active=True).first()
    if not (other and isinstance(user, User)):
        return None
    is_known = may_report(user, other) or user.blocks_made.filter(blocked=other).exists()
    return other if is_known else None


def search(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("q", "")[:60]
    matching = User.objects.members().filter(nickname_holds(typed))
    found = list(
        matching.select_related("owner").order_by(Length("username"), "search_key")[:MOST_FOUND]
    )
    statuses = profiles.statuses(found)
    rows = [(player, statuses.get(player.pk)) for player in found]
    return render(request, "lobby/search.html", {"typed": typed, "rows": rows})


def player_card(request: HttpRequest, nickname: str) -> HttpResponse:
    # An open page gives its player's id, and so can follow them to a new nickname.
    if (page := _OpenPage(request.GET)).is_valid():
        same = User.objects.members().filter(pk=page.cleaned_data["page"])
        if renamed := same.exclude(username=nickname).first():
            link = format_html('<a data-go href="{}"></a>', renamed.get_absolute_url())
            return HttpResponse(link)
    user, member = request.user, User.objects.member(nickname)
    context = profiles.card(member, member_of(user)) if member else _guests_card(user, nickname)
    context |= {"is_card": "page" not in request.GET, "at_table": request.GET.get("table", "")}
    if (
        isinstance(user, User)
        and not (member and user.is_member)
        and (met := met_by(user, nickname))
    ):
        context["relation"] = profiles.relation_with_a_guest(user, met) if met != user else None
    return render(
        request, "lobby/player_card.html" if member else "lobby/guests_card.html", context
    )


def _guests_card(user: AnyUser, nickname: str) -> dict[str, Any]:
    guest = User.objects.named(nickname).filter(is_active=True).first()
    if not (guest and (guest == user or appears_in_public(guest) or met_by(user, nickname))):
        raise Http404
    return {"player": guest}


def player_page(request: HttpRequest, nickname: str) -> HttpResponse:
    player = member_or_404(nickname)
    if player.username != nickname:
        return redirect(player)
    return _profile(request, player)


@member_or_guest_required
def own_page(request: SignedInRequest) -> HttpResponse:
    """A guest has no public page, and sees their profile only here."""
    return redirect(request.user) if request.user.is_member else _profile(request, request.user)


@member_or_guest_required
def own_name(request: SignedInRequest) -> HttpResponse:
    """A guest's name, which they may change at any time."""
    if request.user.is_member or guest_names.obstacle_to_a_name(request, has_link=False):
        return redirect("own_page")
    form = guest_names.form_for(request.user, request.POST if request.method == "POST" else None)
    if naming.guest_from(request, form, has_link=False):
        return redirect(seating.active_table(request.user) or "own_page")
    return render(
        request, "lobby/own_name.html", {"form": form}, status=400 if form.errors else 200
    )


def _profile(request: HttpRequest, player: User) -> HttpResponse:
    asked = _HistoryPage(request.GET)
    is_mark = asked.is_valid()
    seats = profiles.history(
        player, _EPOCH + asked.cleaned_data["before"] * _TICK if is_mark else None
    )
    page = seats[: profiles.GAMES_A_PAGE]
    last_start = page[-1].started_at if len(seats) > len(page) else None
    context = profiles.card(player, member_of(request.user))
    series = profiles.rating_series(player)
    context |= profiles.against_computers(player, context["counts"])
    context |= {
        "with_people": profiles.figures(context["counts"]),
        "with_computers": profiles.figures(context["counts"], WITH_COMPUTERS),
        "jokers_expected": jokers_expected(context["counts"]),
        "progress": progress.shown(context["stored_progress"]),
        "history": page,
        "bots": list(bots.bots_of(player)),
        "blocked": relations.blocked_by(player),
        "older": last_start and (last_start - _EPOCH) // _TICK,
        "is_first_page": not is_mark,
        "charts": [(kind, chart) for kind in series if (chart := line_chart(series[kind]))],
    }
    return render(request, "lobby/player.html", context)
