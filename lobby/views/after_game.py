"""What a table's page shows its player under a finished game."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.login.signed_in import SignedInRequest, member_or_guest_required
from games.models import Hint, Statistics
from games.models.kinds import Kind
from games.tables import seating
from games.tables.access import access_table
from lobby import progress


@never_cache
@member_or_guest_required
def progress_at(request: SignedInRequest, code: str) -> HttpResponse:
    """Its milestones or the level, and the way back to a paused game."""
    table = access_table(request.user, code)
    counted = Statistics.objects.filter(
        user=request.user,
        user__seats__table__code=code,
        user__seats__table__game__tally_number__isnull=False,
    )
    paused = (
        seating.unfinished_tables(request.user).filter(kind=Kind.PRACTICE).exclude(paused_at=None)
    )
    shown = progress.shown(counted.values_list("progress", flat=True).first() or {})
    context = {
        "progress": shown,
        "reached": [each for each in shown["milestones"] if each.get("table") == code][::-1],
        "shows_level": table.policy.is_solo and not Hint.objects.filter(game=table.pk).exists(),
        "paused": None if table.policy.is_solo else paused.last(),
    }
    return render(request, "lobby/progress_at_table.html", context)
