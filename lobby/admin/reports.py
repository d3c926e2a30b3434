"""All reports. The desk has the queue of those that are open."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from lobby.admin.base import ModerationAdmin
from lobby.models import Report
from lobby.templatetags.desk import link_to_target


@admin.register(Report)
class ReportAdmin(ModerationAdmin):
    list_display: Any = ("made_at", "about", "reporter", "reason", "note", "is_open")
    fields = readonly_fields = list_display
    lookups = ("accused",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        reports = super().get_queryset(request).select_related("accused__owner", "reporter")
        return reports.prefetch_related("subject")

    @admin.display(description=_("about"))
    def about(self, report: Report) -> str:
        return link_to_target(report)
