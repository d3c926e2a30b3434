"""The front page's "Play against the computer": a game in one click, account or not."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.models import User
from games.bots.levels import Level
from games.models import Table
from games.models.tables import NO_CLOCK
from games.tables import seating
from games.tables.forms import LEVEL_NAMES
from games.tables.sitting_down import sits_down


@require_POST
@sits_down
def practice(request: HttpRequest, leave_other: bool) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else guests.log_in_as_guest(request)
    level = request.POST.get("level", "")
    table = seating.open_table_once(
        user,
        leave_other=leave_other,
        computers=[level if level in LEVEL_NAMES else Level.NORMAL],
        seat_count=2,
        limit=50,
        seconds=NO_CLOCK,
        access=Table.Access.INVITED,
    )
    return redirect(table)
