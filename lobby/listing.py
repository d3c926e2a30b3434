"""The open tables."""

from django.db.models import Count, F

from games.models import Table

MOST_LISTED = 100


def open_tables() -> list[Table]:
    waiting = Table.objects.filter(status=Table.Status.WAITING, rematch_of=None)
    with_room = waiting.annotate(taken=Count("seats")).filter(taken__lt=F("seat_count"))
    return list(with_room.select_related("host").order_by("created_at")[:MOST_LISTED])
