"""All reports, and the one queue of those that are open."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from lobby.admin.base import ModerationAdmin
from lobby.models import QueuedReport, Report

_TARGET = (F("accused"), F("subject_type"), F("subject_id"))


@admin.register(Report)
class ReportAdmin(ModerationAdmin):
    list_display: Any = ("made_at", "about", "reporter", "reason", "note", "is_open")
    fields = readonly_fields = list_display
    lookups = ("accused",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        reports = super().get_queryset(request).select_related("accused", "reporter")
        return reports.prefetch_related("subject")

    @admin.display(description=_("about"))
    def about(self, report: Report) -> str:
        """Leads to the page that has the actions."""
        if (target := report.accused or report.subject) is None:
            return "–"
        page = f"admin:{target._meta.app_label}_{target._meta.model_name}_change"
        name = f"{target} {getattr(target, 'guest_name', '')}".strip()
        markup = '<a href="{}"><bdi>{}</bdi></a> ({})'
        return format_html(markup, reverse(page, args=[target.pk]), name, target._meta.verbose_name)


@admin.register(QueuedReport)
class ReportQueueAdmin(ReportAdmin):
    list_display = ("about", "open_reports", "made_at", "reason", "note")
    list_display_links = None
    ordering = sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        still_open = super().get_queryset(request).filter(is_open=True)
        counted: QuerySet[Any] = still_open.annotate(
            open=Window(Count("pk"), partition_by=_TARGET),
            turn=Window(RowNumber(), partition_by=_TARGET, order_by="pk"),
        )
        return counted.filter(turn=1).order_by("-open", "pk")

    @admin.display(description=_("open reports"))
    def open_reports(self, report: Any) -> int:
        return int(report.open)
