"""What a live part of a page follows. See `static/js/live_parts.js`."""

from datetime import datetime
from math import ceil

from django import template
from django.utils import timezone
from django.utils.html import format_html

from broadcast.nudges import shared_topic

register = template.Library()
register.simple_tag(shared_topic, name="topic")


@register.simple_tag
def stale_at(moment: datetime | None) -> str:
    """An attribute for something that changes by itself at that moment."""
    seconds = (moment - timezone.now()).total_seconds() if moment else -1
    return format_html('data-stale-in="{}"', str(ceil(seconds) + 1)) if seconds >= 0 else ""
