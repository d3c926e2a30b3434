"""The front page."""

from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import guest_names
from accounts.login.signed_in import SignedInRequest, member_required
from accounts.models import AnyUser, User
from games.engine.house_rules import PRESETS
from games.engine.lengths import LENGTHS
from games.engine.rules import LIMITS, SEAT_COUNTS
from games.models import Seat
from games.models.tables import NO_CLOCK, TURN_SECONDS
from games.tables.forms import LEVEL_NAMES, WITH_MY_PEOPLE, NewTableForm
from games.tables.meanwhile import PRACTICE_LENGTH
from games.tables.rules_form import suggested_preset
from games.tables.sitting_down import sits_down
from lobby.listing.contents import listing
from lobby.models import Announcement
from lobby.quick_play import quick_play

FILTERS = {
    "preset": tuple(PRESETS),
    "limit": LIMITS,
    "seat_count": SEAT_COUNTS,
    "seconds": tuple(each for each in TURN_SECONDS if each != NO_CLOCK),
}


def lobby(request: HttpRequest) -> HttpResponse:
    current = Announcement.objects.exclude(until__lte=timezone.now())
    announcements = current.filter(language__in=["", request.LANGUAGE_CODE]).order_by("-pk")
    if "part" in request.GET:
        return render(request, "lobby/announcements.html", {"announcements": announcements})
    context = {
        "filters": FILTERS,
        "lengths": LENGTHS,
        "levels": LEVEL_NAMES,
        "first_length": PRACTICE_LENGTH.key,
        "suggested_preset": suggested_preset(
            getattr(request.user, "country", ""), request.headers.get("Accept-Language", "")
        ),
        "announcements": announcements,
        "seats_aside": _seats_aside(request.user),
        "may_bring_people": not guest_names.obstacle_to_a_name(request, has_link=False),
        "with_my_people": WITH_MY_PEOPLE,
        "usual_length": NewTableForm.base_fields["limit"].initial,
        "name_form": guest_names.form_for(request.user),
    }
    return render(request, "lobby/lobby.html", listing([request.user.pk]) | context)


@never_cache
def your_games(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/your_games.html", {"seats_aside": _seats_aside(request.user)})


def _seats_aside(user: AnyUser) -> list[Seat]:
    if not isinstance(user, User):
        return []
    seats = (
        user.seats.in_play()
        .filter(aside=True)
        .select_related("table__deal_set__challenge__creator")
        .order_by("-pk")
    )
    return list(
        seats.prefetch_related(Prefetch("table__seats", Seat.objects.select_related("user")))
    )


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
