"""Which of the lobby's rows each viewer gets, and what each row offers them.

It gives the answers of `games.tables.access`, for all tables and all viewers in a few queries.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import StrEnum

from django.db.models import Q
from django.utils import timezone

from accounts import relations
from accounts.models import Friendship, User
from games.models import Admission, Seat, Table
from games.tables import access


class Offer(StrEnum):
    SIT = "sit"
    OWN = "own"
    OUT_OF_RANGE = "range"
    BARRED = "barred"
    NEEDS_ACCOUNT = "account"
    WATCH = "watch"


Row = tuple[int, Offer]
"""A table's id, and what is offered at it."""


class Audience:
    def __init__(self, tables: Sequence[Table], viewer_ids: Collection[int]) -> None:
        self._tables = tables
        self._seated: dict[int, set[int]] = defaultdict(set)
        self._blocked: dict[int, set[int]] = defaultdict(set)
        seats = Seat.objects.filter(table__in=tables).exclude(user=None)
        for table_id, user_id in seats.values_list("table_id", "user_id"):
            self._seated[table_id].add(user_id)
        for one, other in relations.blocks_of(set().union(*self._seated.values())):
            self._blocked[one].add(other)
            self._blocked[other].add(one)
        hosts = [table.host_id for table in tables if not table.is_public]
        friendships = Friendship.objects.filter(Q(asker__in=hosts) | Q(asked__in=hosts))
        pairs = friendships.filter(accepted=True).values_list("asker", "asked")
        self._friends = set(map(frozenset, pairs))
        entries = Admission.objects.filter(Q(removed=True) | Q(until__gt=timezone.now()))
        self._entries = {
            (each.gathering_id, each.user_id): each
            for each in entries.filter(gathering__in=[table.gathering_id for table in tables])
        }
        limited = Q(barred_until__gt=timezone.now()) | Q(is_guest=True)
        viewers = list(User.objects.filter(limited, pk__in=viewer_ids))
        self._barred = {each.pk for each in viewers if each.is_barred}
        self._guest_names = {each.pk: each.guest_name for each in viewers if each.is_guest}
        has_range = any(table.min_rating or table.max_rating for table in tables)
        self._ratings = access.ratings_of(viewer_ids if has_range else ())

    def rows_for(self, viewer_id: int | None) -> frozenset[Row]:
        offers = ((table.pk, self._offer(table, viewer_id)) for table in self._tables)
        return frozenset((table_id, offer) for table_id, offer in offers if offer)

    def _offer(self, table: Table, viewer_id: int | None) -> Offer | None:
        usual = Offer.SIT if table.is_waiting else Offer.WATCH
        # A visitor has no row anywhere, and would sit down as a guest without a name.
        viewer_id = viewer_id or 0
        guest_name = self._guest_names.get(viewer_id) if viewer_id else ""
        seated, entry = self._seated[table.pk], self._entries.get((table.gathering_id, viewer_id))
        if viewer_id in seated:
            return Offer.OWN
        if (entry and entry.removed) or seated & self._blocked[viewer_id]:
            return None
        if not (table.is_public or entry or {viewer_id, table.host_id} in self._friends):
            return None
        if not table.is_waiting:
            return usual
        is_invited = bool(entry and entry.by_host)
        if guest_name is not None and access.obstacle_to_a_guest(
            table, guest_name, is_invited=is_invited
        ):
            return Offer.NEEDS_ACCOUNT
        if table.is_public and viewer_id in self._barred:
            return Offer.BARRED
        is_in_range = access.is_in_range(self._ratings[viewer_id, table.rating_kind], table)
        return usual if is_in_range or is_invited else Offer.OUT_OF_RANGE
