"""`/bots/me.json`: where a bot sits, and where it could sit."""

from collections.abc import Iterable

from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.login.tokens import WrongToken
from accounts.models import User
from games.models import Table
from games.tables import rematches, seating
from games.tables.access import obstacle_to_sitting
from lobby import invitations
from lobby.listing.contents import open_tables
from lobby.views.inbox import paused_games_calling

MOST_OFFERS = 5


@require_safe
@never_cache
def bot_status(request: HttpRequest) -> JsonResponse:
    if not (isinstance(bot := request.user, User) and bot.is_bot):
        raise WrongToken
    own = seating.active_table(bot)
    invited = invitations.unanswered().filter(recipient=bot).select_related("table").order_by("pk")
    offers = [
        *(("resume", reverse("resume", args=[each.code])) for each in paused_games_calling(bot)),
        *(("rematch", reverse("rematch", args=[each.code])) for each in _rematches(bot)),
        *(
            ("invitation", reverse("accept_invitation", args=[each.pk]))
            for each in invited[:MOST_OFFERS]
            if _has_a_seat_for(bot, each.table)
        ),
        *(("open_table", reverse("sit", args=[each.code])) for each in _welcoming(bot, own)),
    ]
    return JsonResponse(
        {
            "name": bot.username,
            "table": own and own.get_absolute_url(),
            "offers": [{"kind": kind, "post": address} for kind, address in offers],
        }
    )


def _has_a_seat_for(bot: User, table: Table) -> bool:
    return not obstacle_to_sitting(bot, table, list(table.seats.all()))


def _rematches(bot: User) -> Iterable[Table]:
    """The finished table, if somebody who is there waits at its next one."""
    for prospects in map(rematches.prospects_of, rematches.last_gatherings_of([bot.pk])):
        last, waiting = prospects.last, prospects.waiting
        is_awaited = any(seat.user_id == bot.pk for seat in prospects.awaited)
        # A seat has no nonce while its player is still on the way to the new table.
        is_asked = any(
            seat.user_id and (seat.nonce is None or not seat.away_since)
            for seat in prospects.seated
        )
        if last and waiting and is_awaited and is_asked and _has_a_seat_for(bot, waiting):
            yield last


def _welcoming(bot: User, own: Table | None) -> list[Table]:
    """Of two bots that each keep a table, only the later one moves."""
    tables = [
        table
        for table in open_tables()
        if table.bots_welcome
        and not (own and table.host and table.host.is_bot and table.pk >= own.pk)
        and table != own
    ]
    return [table for table in tables[:MOST_OFFERS] if _has_a_seat_for(bot, table)]
