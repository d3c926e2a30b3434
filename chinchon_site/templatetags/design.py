"""Small parts of the site's design, available in every template."""

from datetime import datetime

from django import template
from django.templatetags.static import static
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.avatars import AVATARS
from accounts.countries import country_name

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, static("icons.svg"), name)


@register.filter
def signed(points: int) -> str:
    """With a true minus sign."""
    return str(points).replace("-", "−")


@register.simple_tag
def avatar(name: str) -> SafeString:
    markup = (
        '<svg class="avatar" viewBox="{}" aria-hidden="true">'
        '<use href="{}#{}" width="200" height="310"/></svg>'
    )
    return format_html(markup, AVATARS[name].window, static("cards/deck.svg"), AVATARS[name].symbol)


@register.filter
def local(moment: datetime, with_time: str = "") -> SafeString:
    """A date, which the page's script rewrites in the reader's time zone."""
    here = timezone.localtime(moment)
    text = date_format(here, "SHORT_DATETIME_FORMAT" if with_time else "SHORT_DATE_FORMAT")
    markup = '<time datetime="{}" data-local="{}">{}</time>'
    return format_html(markup, here.isoformat(), with_time, text)


register.filter(country_name)
