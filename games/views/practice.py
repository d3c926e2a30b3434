"""The front page's "Play against the computer": a game in one click, account or not."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests
from games.bots.levels import Level
from games.models import Table
from games.models.tables import NO_CLOCK
from games.tables import meanwhile, seating
from games.tables.forms import LEVEL_NAMES, NewTableForm
from games.tables.sitting_down import sits_down

# The button sends its own length. A request without one is to 50.
WHEN_LEFT_OUT = {"limit": "50"}
ALWAYS = {"seats": 2, "bots": 1, "seconds": NO_CLOCK, "access": Table.Access.INVITED}


@require_POST
@sits_down
def practice(request: HttpRequest, leave_other: bool) -> HttpResponse:
    chosen = {name: value for name, value in request.POST.dict().items() if value}
    if chosen.get("level") not in LEVEL_NAMES:
        chosen["level"] = Level.NORMAL
    form = NewTableForm(WHEN_LEFT_OUT | chosen | ALWAYS)
    if not form.is_valid():
        for name, errors in form.errors.items():
            messages.error(request, f"{form[name].label}: {errors[0]}")
        return redirect("lobby")
    user = guests.user_or_guest(request)
    own = seating.active_table(user) if "meanwhile" in request.POST else None
    if own and own.is_waiting and own.seats.count() < own.seat_count:
        kept = _("Your table keeps waiting. You will see here when somebody comes.")
        messages.success(request, kept)
        return redirect(meanwhile.practise(own, user, **form.options()))
    return redirect(seating.open_table_once(user, leave_other=leave_other, **form.options()))
