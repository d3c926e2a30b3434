"""The front page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.login.signed_in import SignedInRequest, member_required
from games.engine.house_rules import PRESETS
from games.engine.lengths import LENGTHS, Length
from games.engine.rules import LIMITS, SEAT_COUNTS
from games.models.tables import NO_CLOCK, TURN_SECONDS
from games.tables.forms import LEVEL_NAMES
from games.tables.sitting_down import sits_down
from games.tables.suggesting import suggested_preset
from lobby.listing.contents import listing
from lobby.models import Announcement
from lobby.quick_play import quick_play

FILTERS = {
    "preset": tuple(PRESETS),
    "limit": LIMITS,
    "seat_count": SEAT_COUNTS,
    "seconds": tuple(each for each in TURN_SECONDS if each != NO_CLOCK),
}
FIRST_LENGTH = Length.of_match(3)
"""Against the computer, until the player chooses another."""


def lobby(request: HttpRequest) -> HttpResponse:
    current = Announcement.objects.exclude(until__lte=timezone.now())
    announcements = current.filter(language__in=["", request.LANGUAGE_CODE]).order_by("-pk")
    context = {
        "filters": FILTERS,
        "lengths": LENGTHS,
        "levels": LEVEL_NAMES,
        "first_length": FIRST_LENGTH.key,
        "suggested_preset": suggested_preset(
            getattr(request.user, "country", ""), request.headers.get("Accept-Language", "")
        ),
        "announcements": announcements,
    }
    return render(request, "lobby/lobby.html", listing([request.user.pk]) | context)


@require_POST
@member_required
@sits_down
def play_quickly(request: SignedInRequest, leave_other: bool) -> HttpResponse:
    wishes: dict[str, Any] = {
        name: value
        for name, values in FILTERS.items()
        for value in values
        if request.POST.get(name, "").strip().lower() == str(value)
    }
    if length := LENGTHS.get(request.POST.get("limit", "").strip().lower()):
        wishes |= length._asdict()
    return redirect(quick_play(request.user, wishes, leave_other=leave_other))
