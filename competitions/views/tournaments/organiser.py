"""The organiser's pages."""

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.login.signed_in import SignedInRequest
from accounts.models import Connection
from accounts.refusals import Refusal, done, previous_page
from competitions import listed_names
from competitions.lines import lines_on
from competitions.models import Entrant, Tournament
from competitions.models.tournaments import FEWEST_PLAYERS
from competitions.tournaments import (
    changing,
    entering,
    organising,
    overview,
    refusals,
    seasons,
    typed_results,
)
from competitions.tournaments.forms import AnnouncementForm, form_for_changing
from competitions.tournaments.lock import changing_tournament
from competitions.tournaments.pairing import fewest_for_two_tables
from competitions.views.tournaments.loading import for_the_organiser
from competitions.views.tournaments.page import own_context


@for_the_organiser
def desk(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    """A POST is an announcement."""
    form = AnnouncementForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            organising.announce(tournament, request.user, form.cleaned_data["text"])
        except Refusal as refusal:
            form.add_error("text", refusal.message)
        else:
            messages.success(request, _("The announcement is on the players’ pages."))
            return redirect(request.path)
    is_present = Exists(Connection.objects.filter(user=OuterRef("user")))
    entries = tournament.entries.annotate(is_present=is_present).select_related("user")
    people = sorted(
        entries,
        key=lambda each: (each.state != Entrant.State.ASKED, listed_names.key_of(each.name)),
    )
    context = own_context(request, tournament) | {
        "form": form,
        "people": people,
        "absent": sum(
            each.is_in and not (each.is_present or each.has_real_cards) for each in people
        )
        if tournament.cards != Tournament.Cards.REAL
        else 0,
        "open_tables": [
            (meeting, lines_on(meeting.pad), typed_results.mark_of(meeting))
            for meeting in (overview.present_meetings(tournament) if tournament.takes_names else ())
            if meeting.has_real_cards and not meeting.is_done
        ],
        "fewest": FEWEST_PLAYERS,
        "two_tables": fewest_for_two_tables(tournament.seats),
    }
    template = "desk_body.html" if "part" in request.GET else "desk.html"
    return render(request, f"tournaments/{template}", context, status=400 if form.errors else 200)


@require_POST
@for_the_organiser
def start(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    shown = request.POST.get("stage", "")
    organising.give_the_word(
        tournament, int(shown) if shown.isdecimal() and len(shown) < 4 else None
    )
    came_from = previous_page(request)
    return redirect(tournament if came_from == "/" else came_from)


@require_POST
@for_the_organiser
def act(request: SignedInRequest, tournament: Tournament, deed: str) -> HttpResponse:
    match deed:
        case "pause" | "unpause":
            organising.set_paused(tournament, is_paused=deed == "pause")
        case "cancel":
            organising.cancel(tournament)
            return redirect(tournament)
        case "end-season" if tournament.season:
            seasons.end(tournament.season)
            return redirect("season", tournament.code)
        case _:
            raise Http404
    return done(request)


@require_POST
@for_the_organiser
def act_on_player(
    request: SignedInRequest, tournament: Tournament, pk: int, deed: str
) -> HttpResponse:
    if deed not in ("admit", "remove", "withdraw"):
        raise Http404
    with changing_tournament(tournament.pk) as tournament:
        if not tournament.is_live:
            raise refusals.TournamentEnded
        # A player who has just withdrawn is no error.
        if entry := tournament.entries.filter(pk=pk).select_related("user").first():
            if deed == "admit":
                entering.admit(tournament, entry)
            else:
                state = Entrant.State.REMOVED if deed == "remove" else Entrant.State.WITHDRAWN
                entering.take_out(tournament, entry, state)
    return done(request)


@for_the_organiser
def change(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    form = form_for_changing(request.user, tournament, typed)
    if form.is_valid():
        try:
            changing.change(
                tournament,
                request.user,
                form.tournament_fields(),
                zone=form.zone,
                is_for_all_weeks=form.cleaned_data.get("weeks") == "all",
                becomes_weekly=form.cleaned_data.get("weekly", False),
            )
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            form.warn_of_unknown_zone(request)
            return redirect(tournament)
    context = {"tournament": tournament, "form": form}
    return render(request, "tournaments/change.html", context, status=400 if form.errors else 200)
