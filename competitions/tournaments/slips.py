"""The score pad behind a table's slip."""

from collections.abc import Iterable

from django.db.models import Prefetch

from broadcast.nudges import nudge_followers
from competitions.models import Meeting, Result, Tournament
from pads import keeping


def give_pads(tournament: Tournament, meetings: Iterable[Meeting]) -> None:
    """A new one for each, since its players may have changed."""
    table, lines = tournament.usual_table, Result.objects.select_related("entry__user")
    wanted = Meeting.objects.filter(pk__in=[each.pk for each in meetings if each.has_real_cards])
    for meeting in wanted.prefetch_related(Prefetch("results", lines)):
        names = [result.entry.name for result in meeting.results.all()]
        if meeting.pad_id:
            nudge_followers("pad", meeting.pad_id)
        meeting.pad = keeping.start(names, table.length, table.chosen_rules)
        meeting.save(update_fields=["pad"])
