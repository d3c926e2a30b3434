"""The people who wait at public tables, and which of them suits a player best."""

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from accounts.presence import online_among
from games.engine.rules import Rules
from games.models import Seat, Table
from games.tables.access import ratings_of
from games.wording.house_rules import unlike_at
from lobby.listing.audience import Audience, Offer
from lobby.listing.contents import open_tables


def tables_for(user: User) -> list[Table]:
    """Other people's, with a seat for the user and no bot. The soonest to start is first."""
    public = [each for each in open_tables() if each.is_public and not vars(each)["may_have_a_bot"]]
    rows = Audience(public, [user.pk]).rows_for(user.pk) if public else ()
    return _best_first([table for table in public if (table.pk, Offer.SIT) in rows], user)


def nearest(user: User, rules: Rules) -> Table | None:
    """The best of those whose rules differ least from these."""
    return min(tables_for(user), key=lambda table: len(unlike_at(table, rules)), default=None)


def _best_first(tables: list[Table], user: User) -> list[Table]:
    """A host who is at the table comes first, and one who cannot be called is left out."""
    away = Seat.objects.filter(table__in=tables, user=F("table__host"), away_since__isnull=False)
    absent = set(away.values_list("user_id", flat=True))
    # A seat has no nonce while its player is still on the way to the new table.
    left = away.exclude(nonce=None).exclude(on_call_until__gt=timezone.now())
    gone = set(left.values_list("user_id", flat=True)) - online_among(absent)
    ratings = ratings_of([user.pk, *(table.host_id or 0 for table in tables)] if tables else ())

    def rank(table: Table) -> tuple[bool, int, int]:
        gap = ratings[user.pk, table.rating_kind] - ratings[table.host_id or 0, table.rating_kind]
        return table.host_id in absent, table.seat_count - vars(table)["taken"], abs(gap)

    return sorted((table for table in tables if table.host_id not in gone), key=rank)
