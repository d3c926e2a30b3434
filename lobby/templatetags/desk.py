"""The reports in pages: their count for the site's menu, and a link to what each is about."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import AnyUser
from lobby.desk import queue
from lobby.models import Report

register = template.Library()


@register.filter
def queue_length(user: AnyUser) -> int:
    return queue.length() if user.is_staff and user.has_perm("lobby.view_report") else 0


@register.filter
def link_to_target(report: Report) -> str:
    """Leads to the page that has the actions."""
    if (target := report.accused or report.subject) is None:
        return "–"
    page = f"admin:{target._meta.app_label}_{target._meta.model_name}_change"
    name = getattr(target, "marked_name", str(target))
    if guest_name := getattr(target, "guest_name", ""):
        # Several guests may go by one name.
        name = f"{target} {guest_name}"
    markup = '<a href="{}"><bdi>{}</bdi></a> ({})'
    return format_html(markup, reverse(page, args=[target.pk]), name, target._meta.verbose_name)
