"""Putting entries on their board and taking them off, with the board's counts kept in step."""

from django.db.models import F, QuerySet

from broadcast.nudges import nudge_followers
from competitions.models import Challenge, Entry, EntryCount


def locked(entries: QuerySet[Entry]) -> list[Entry]:
    """Reads them under their challenges' locks. Whoever needs a table's lock takes that first."""
    challenges = Challenge.objects.filter(pk__in=list(entries.values_list("challenge", flat=True)))
    list(challenges.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    return list(entries.select_related("challenge", "user"))


def values_of(entry: Entry) -> list[tuple[int, int]]:
    """What the entry is counted under: its merit, and its margin in each round."""
    return [(EntryCount.WHOLE_MATCH, entry.merit), *enumerate(entry.round_margins, start=1)]


def list_if_due(entry: Entry) -> None:
    """A guest is on the board among friends, but on a day's only after registering."""
    is_admitted = entry.user.is_member or entry.challenge.day is None
    if entry.outcome and is_admitted and not entry.is_listed:
        _count(entry, 1)
        entry.is_listed = True
        entry.save(update_fields=["is_listed"])


def withdraw(entry: Entry) -> None:
    if entry.is_listed:
        _count(entry, -1)
    entry.delete()


def _count(entry: Entry, change: int) -> None:
    nudge_followers("challenge", entry.challenge.topic_key)
    for number, value in values_of(entry):
        count = entry.challenge.counts.filter(round=number, value=value)
        if not count.update(players=F("players") + change):
            entry.challenge.counts.create(round=number, value=value, players=change)
