"""The admin site, whose front page is the desk."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from lobby.desk import activity, queue

MOST_SHOWN = 50
# Whoever may see one of these lists gets a link. The others are in the admin's side bar.
LISTS = (
    *("User", "Table", "ChatLine", "Club", "Tournament"),
    *("Report", "ModeratorAction", "Announcement", "Season"),
)


class DeskSite(admin.AdminSite):
    site_header = site_title = settings.SITE_NAME
    index_title = _("Moderators' desk")
    index_template = "admin/desk.html"

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        allowed = {
            model["object_name"]: model
            for app in self.get_app_list(request)
            for model in app["models"]
        }
        context: dict[str, Any] = {"lists": [allowed[name] for name in LISTS if name in allowed]}
        if "Report" in allowed:
            reports, length = list(queue.queued()[:MOST_SHOWN]), queue.length()
            context |= {"reports": reports, "length": length, "more": length - len(reports)}
            context |= {"activity": activity.last_days(), "days": activity.DAYS}
        return super().index(request, context)
