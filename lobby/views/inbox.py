"""What is waiting for a player, shown over whatever page they have open."""

from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.live.nudges import nudge
from accounts.models import Sanction
from accounts.signed_in import SignedInRequest, member_of, member_required
from lobby import invitations
from lobby.views.friends import done

MOST_SHOWN = 3


@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    user = member_of(request.user)
    if user is None or user.is_banned:
        return HttpResponse()
    invited = invitations.unanswered().filter(recipient=user).exclude(table__seats__user=user)
    invited = invited.annotate(taken=Count("table__seats")).filter(taken__lt=F("table__seat_count"))
    requests = user.friendships_offered.filter(accepted=False).select_related("asker")
    context = {
        "invitations": invited.select_related("sender", "table").order_by("-pk")[:MOST_SHOWN],
        "requests": requests.order_by("-pk")[:1],
        "sanctions": user.sanctions.filter(seen=False).exclude(kind=Sanction.Kind.BAN)[:MOST_SHOWN],
    }
    return render(request, "lobby/inbox.html", context)


@require_POST
@member_required
def acknowledge(request: SignedInRequest, pk: int) -> HttpResponse:
    request.user.sanctions.filter(pk=pk).update(seen=True)
    nudge(request.user.pk)
    return done(request)
