"""What is waiting for a player, shown over whatever page they have open."""

from itertools import islice
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import sanctions
from accounts.login.signed_in import SignedInRequest, member_or_guest_required
from accounts.models import User
from accounts.refusals import done
from broadcast.nudges import Topic, nudge
from games.models import Table
from games.models.kinds import Kind
from games.tables import rematches, seating
from games.tables.access import obstacle_to_sitting, seat_of
from lobby import invitations

MOST_SHOWN = 3


@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User) or user.is_banned:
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
        "awaiting": _table_awaiting(user),
        "muted": sanctions.obstacle_to_writing(user),
        "calling": paused_games_calling(user),
        "requests": requests.select_related("asker").order_by("-pk")[:1],
        "sanctions": sanctions.unseen_by(user)[:MOST_SHOWN],
    }
    return render(request, "lobby/inbox.html", context)


def _table_awaiting(user: User) -> dict[str, Any]:
    """Where people wait for a rematch with the user, or have come to the user's gathering."""
    is_hosted = Q(gathering__host=user) & ~Q(access=Table.Access.ANYONE)
    follows_theirs = Q(gathering__in=rematches.last_gatherings_of([user.pk]))
    opened = Table.objects.waiting().filter(is_hosted | follows_theirs, is_rematch=True)
    table = opened.select_related("gathering").order_by("pk").last()
    if table is None or ((own := seating.active_table(user)) and own.kind != Kind.PRACTICE):
        return {}
    prospects = rematches.prospects_of(table.gathering_id)
    is_host = table.gathering.host_id == user.pk and not table.is_public
    is_awaited = any(seat.user_id == user.pk for seat in prospects.awaited)
    is_seated = seat_of(user, prospects.seated)
    if (
        is_seated
        or not (is_host or is_awaited)
        or obstacle_to_sitting(user, table, prospects.seated)
    ):
        return {}
    until = None if is_host else prospects.until
    return {"table": table, "last": prospects.last, "is_host": is_host, "until": until}


def paused_games_calling(user: User) -> QuerySet[Table]:
    absent = user.seats.in_play().filter(aside=True, away_since__isnull=False)
    return Table.objects.filter(pk__in=absent.values("table"), called_at__isnull=False)[:1]


@require_POST
@member_or_guest_required
def acknowledge(request: SignedInRequest, pk: int) -> HttpResponse:
    sanctions.unseen_by(request.user).filter(pk=pk).update(seen=True)
    nudge(Topic.ACCOUNT, request.user.pk)
    return redirect("edit_profile") if "rename" in request.POST else done(request)


@never_cache
def queue_length(request: HttpRequest) -> HttpResponse:
    """For a moderator's menu."""
    return render(request, "parts/queue_length.html")
