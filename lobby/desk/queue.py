"""The one queue of open reports, of every kind."""

from typing import Any

from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber

from broadcast.nudges import nudge_followers
from lobby.models import Report

_TARGET = ("accused", "subject_type", "subject_id")


def queued() -> QuerySet[Any]:
    """The oldest report about each player or subject, the most reported first."""
    target = [F(name) for name in _TARGET]
    counted: QuerySet[Any] = Report.objects.filter(is_open=True).annotate(
        open=Window(Count("pk"), partition_by=target),
        turn=Window(RowNumber(), partition_by=target, order_by="pk"),
    )
    firsts = counted.filter(turn=1).order_by("-open", "pk")
    return firsts.select_related("accused__owner").prefetch_related("subject")


def length() -> int:
    return int(Report.objects.filter(is_open=True).values(*_TARGET).distinct().count())


def announce() -> None:
    nudge_followers("reports")
