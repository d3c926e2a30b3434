"""The admin page of anything whose words players can report. The most reported come first."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from lobby.admin.base import ModerationAdmin


def close_reports(target: Any, request: HttpRequest, reason: str) -> None:
    target.reports.update(is_open=False)


class ReportedAdmin(ModerationAdmin):
    reported_words: str
    """The field of a report that holds them."""

    def get_ordering(self, request: HttpRequest) -> list[str]:
        return []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        still_open = Count("reports", filter=Q(reports__is_open=True))
        counted: QuerySet[Any] = self.model._default_manager.annotate(open=still_open)
        return counted.order_by("-open", "-pk")

    @admin.display(description=_("open reports"), ordering="open")
    def open_reports(self, target: Any) -> int:
        return int(target.open)

    @admin.display(description=_("open reports"))
    def reported(self, target: Any) -> str:
        reports = target.reports.filter(is_open=True).select_related("reporter").order_by("pk")
        rows = (
            (each.made_at.date(), each.reporter or "–", getattr(each, self.reported_words))
            for each in reports[:50]
        )
        return format_html_join("", "<p>{} · <bdi>{}</bdi> · <bdi>{}</bdi></p>", rows)
