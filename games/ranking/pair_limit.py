"""Two players are rated against each other only a few times a day."""

from collections import Counter, defaultdict
from datetime import timedelta
from itertools import combinations

from django.conf import settings
from django.utils import timezone

from games.models import Seat, Table


def is_reached(table: Table) -> bool:
    recent = Seat.objects.filter(
        user__in=table.seats.values("user"),
        started_at__gt=timezone.now() - timedelta(days=1),
        table__game__rated=True,
    )
    players = defaultdict(list)
    for table_id, user_id in recent.values_list("table_id", "user_id"):
        players[table_id].append(user_id)
    games = Counter(pair for users in players.values() for pair in combinations(sorted(users), 2))
    return max(games.values(), default=0) >= settings.CHINCHON_RATED_GAMES_A_PAIR
