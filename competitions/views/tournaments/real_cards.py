"""The organiser's pages for a list of names, for results, and for paper."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.login.signed_in import SignedInRequest
from accounts.refusals import Refusal, bad_form, done, wants_json
from competitions.lines import lines_on
from competitions.models import Meeting, Tournament
from competitions.tournaments import listing_names, overview, refusals, typed_results
from competitions.tournaments.listing_names import Understood
from competitions.tournaments.result_form import ResultForm
from competitions.views.tournaments.loading import for_the_organiser
from games.views.links import Link
from games.views.page_data import shareable

LONGEST_LIST = 100_000
SLIP_ROUNDS = 12
"""The lines on the slip of a game to a limit."""


@for_the_organiser
def enter(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    """With `check`, it only shows what it would enter."""
    pasted, understood, problem = request.POST.get("names", ""), None, ""
    if request.method != "POST":
        pasted = "\n".join(listing_names.of_last_week(tournament))
    try:
        if len(pasted) > LONGEST_LIST:
            raise refusals.TournamentFull(most=tournament.most_players)
        if "check" in request.POST:
            understood = listing_names.understand(tournament, pasted)
        elif request.method == "POST":
            _tell_of(request, listing_names.enter(tournament, pasted))
            return redirect("tournament_desk", tournament.code)
    except Refusal as refusal:
        if wants_json(request):
            raise
        problem = refusal.message
    context = {"tournament": tournament, "pasted": pasted.replace("\0", ""), "problem": problem}
    context["understood"] = understood
    return render(request, "tournaments/enter.html", context, status=400 if problem else 200)


def _tell_of(request: SignedInRequest, understood: Understood) -> None:
    messages.success(request, _("New players: %(count)d.") % {"count": len(understood.new)})
    for warning in understood.warnings():
        messages.warning(request, warning)


@for_the_organiser
def result(
    request: SignedInRequest, tournament: Tournament, stage: int, number: int
) -> HttpResponse:
    meetings = tournament.meetings.select_related("table", "pad")
    meeting = get_object_or_404(meetings, stage=min(stage, 9999), number=min(number, 9999))
    if not typed_results.may_type(tournament, meeting):
        raise refusals.TournamentEnded
    typed, status = request.POST if request.method == "POST" else None, 400
    on_the_pad = None if meeting.is_done else lines_on(meeting.pad)
    form, seen = ResultForm(tournament, meeting, typed, on_the_pad), request.POST.get("seen")
    if form.is_valid():
        try:
            reason = form.cleaned_data["reason"]
            pads = list(tournament.meetings.exclude(pad=None).values_list("pad", flat=True))
            is_new = typed_results.save(meeting, form.lines, request.user, reason, seen)
        except Refusal as refusal:
            form.add_error(
                "reason" if isinstance(refusal, refusals.ReasonNeeded) else None, refusal.message
            )
            meeting, seen = meetings.get(pk=meeting.pk), None
            status = 409 if isinstance(refusal, refusals.ResultChanged) else status
        else:
            if meeting.stage < tournament.stage:
                _tell_of_new_slips(request, tournament.meetings.exclude(pad__in=pads))
            return _saved(request, tournament, meeting, is_new)
    if form.errors and wants_json(request):
        return bad_form("bad_result", form)
    context = {"tournament": tournament, "meeting": meeting, "form": form, "on_the_pad": on_the_pad}
    context["seen"] = seen or typed_results.mark_of(meeting)
    return render(
        request, "tournaments/result.html", context, status=status if form.errors else 200
    )


def _tell_of_new_slips(request: SignedInRequest, meetings: QuerySet[Meeting]) -> None:
    changed = _("Table %(number)d now has other players: %(names)s. Print its slip again.")
    for each in meetings.exclude(pad=None):
        names = ", ".join(result.entry.name for result in each.results.all())
        messages.warning(request, changed % {"number": each.number, "names": names})


def _saved(
    request: SignedInRequest, tournament: Tournament, meeting: Meeting, is_new: bool
) -> HttpResponse:
    saved = (
        _("The result of table %(number)d is saved.")
        if is_new
        else _("Table %(number)d is as it was.")
    )
    sentence = saved % {"number": meeting.number}
    if wants_json(request):
        return done(request, sentence)
    messages.success(request, sentence)
    return redirect("tournament_desk", tournament.code)


@require_safe
@for_the_organiser
def results_page(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    context = {"tournament": tournament, "stages": overview.stages_of(tournament)[::-1]}
    return render(request, "tournaments/results.html", context)


@require_safe
@for_the_organiser
def paper(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    """The present stage: who sits where, and a slip for each table with real cards."""
    meetings = overview.present_meetings(tournament)
    slips = [
        (meeting, meeting.pad and Link(shareable(request, meeting.pad.get_absolute_url())))
        for meeting in meetings
        if meeting.has_real_cards
    ]
    table = tournament.usual_table
    context = {"tournament": tournament, "slips": slips, "seating": overview.seating(meetings)}
    context["rounds"] = range(1, 1 + (table.rounds or min(table.limit, SLIP_ROUNDS)))
    return render(request, "tournaments/paper.html", context)
