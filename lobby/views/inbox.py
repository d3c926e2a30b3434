"""What is waiting for a player, shown over whatever page they have open."""

from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.login.signed_in import SignedInRequest, member_of, member_required
from accounts.models import Sanction
from broadcast.nudges import nudge
from games.tables.access import obstacle_to_sitting
from lobby import invitations
from lobby.views.friends import done

MOST_SHOWN = 3


@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    user = member_of(request.user)
    if user is None or user.is_banned:
        return HttpResponse()
    invited = invitations.unanswered().filter(recipient=user).select_related("sender", "table")
    acceptable = (
        each
        for each in invited.order_by("-pk")
        if not obstacle_to_sitting(user, each.table, list(each.table.seats.all()))
    )
    requests = user.friendships_offered.filter(accepted=False, put_aside=False)
    context = {
        "invitations": list(islice(acceptable, MOST_SHOWN)),
        "requests": requests.select_related("asker").order_by("-pk")[:1],
        "sanctions": user.sanctions.filter(seen=False).exclude(kind=Sanction.Kind.BAN)[:MOST_SHOWN],
    }
    return render(request, "lobby/inbox.html", context)


@require_POST
@member_required
def acknowledge(request: SignedInRequest, pk: int) -> HttpResponse:
    request.user.sanctions.filter(pk=pk).update(seen=True)
    nudge(request.user.pk)
    return redirect("edit_profile") if "rename" in request.POST else done(request)
