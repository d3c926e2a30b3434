"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import relations
from accounts.signed_in import SignedInRequest, member_of, member_required
from games.engine.rules import LIMITS, SEAT_COUNTS
from games.forms import LEVEL_NAMES
from games.models.tables import NO_CLOCK, TURN_SECONDS
from games.views import sits_down
from lobby.listing import listing
from lobby.quick_play import quick_play

FILTERS = {
    "limit": LIMITS,
    "seat_count": SEAT_COUNTS,
    "seconds": tuple(each for each in TURN_SECONDS if each != NO_CLOCK),
}


def lobby(request: HttpRequest) -> HttpResponse:
    viewer: dict[str, object] = {"id": request.user.pk, "friends": [], "blocked": []}
    if member := member_of(request.user):
        viewer["friends"] = sorted(relations.friend_ids(member))
        viewer["blocked"] = list(member.blocks_made.values_list("blocked", flat=True))
    context = {"viewer": viewer, "filters": FILTERS, "levels": LEVEL_NAMES}
    return render(request, "lobby/lobby.html", listing() | context)


@require_POST
@member_required
@sits_down
def play_quickly(request: SignedInRequest, leave_other: bool) -> HttpResponse:
    wishes = {
        name: value
        for name, values in FILTERS.items()
        for value in values
        if request.POST.get(name, "").strip() == str(value)
    }
    return redirect(quick_play(request.user, wishes, leave_other=leave_other))
