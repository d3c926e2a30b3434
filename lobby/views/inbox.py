"""What is waiting for a player, shown over whatever page they have open."""

from itertools import islice

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import sanctions
from accounts.login.signed_in import SignedInRequest, member_or_guest_required
from accounts.models import Sanction, User
from accounts.refusals import done
from broadcast.nudges import Topic, nudge
from games.models import Table
from games.tables import rematches, seating
from games.tables.access import obstacle_to_sitting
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
        "awaiting": (awaiting := _table_awaiting(user)),
        "last_game": awaiting and rematches.last_game(awaiting.gathering_id),
        "muted": sanctions.obstacle_to_writing(user),
        "calling": paused_games_calling(user),
        "requests": requests.select_related("asker").order_by("-pk")[:1],
        "sanctions": user.sanctions.filter(seen=False).exclude(kind=Sanction.Kind.BAN)[:MOST_SHOWN],
    }
    return render(request, "lobby/inbox.html", context)


def _table_awaiting(host: User) -> Table | None:
    """Where people have come to the host's gathering, while the host is somewhere else."""
    opened = Table.objects.waiting().filter(gathering__host=host, is_rematch=True)
    table = opened.exclude(access=Table.Access.ANYONE).order_by("pk").last()
    if table is None or seating.active_table(host):
        return None
    seats = list(table.seats.all())
    return None if obstacle_to_sitting(host, table, seats) else table


def paused_games_calling(user: User) -> QuerySet[Table]:
    absent = user.seats.in_play().filter(aside=True, away_since__isnull=False)
    return Table.objects.filter(pk__in=absent.values("table"), called_at__isnull=False)[:1]


@require_POST
@member_or_guest_required
def acknowledge(request: SignedInRequest, pk: int) -> HttpResponse:
    request.user.sanctions.filter(pk=pk).update(seen=True)
    nudge(Topic.ACCOUNT, request.user.pk)
    return redirect("edit_profile") if "rename" in request.POST else done(request)


@never_cache
def queue_length(request: HttpRequest) -> HttpResponse:
    """For a moderator's menu."""
    return render(request, "parts/queue_length.html")
