"""Small parts of the site's design, available in every template."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, static("icons.svg"), name)


@register.filter
def signed(points: int) -> str:
    """With a true minus sign."""
    return str(points).replace("-", "−")
