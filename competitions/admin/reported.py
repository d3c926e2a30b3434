"""The admin page of anything whose words players can report."""

from typing import Any

from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from lobby.admin.base import ModerationAdmin


class ReportedAdmin(ModerationAdmin):
    @admin.display(description=_("open reports"))
    def reported(self, target: Any) -> str:
        reports = target.reports.filter(is_open=True).select_related("reporter").order_by("pk")
        rows = ((each.made_at.date(), each.reporter or "–", each.note) for each in reports[:50])
        return format_html_join("", "<p>{} · <bdi>{}</bdi> · <bdi>{}</bdi></p>", rows)
