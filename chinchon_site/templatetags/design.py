"""Small parts of the site's design, available in every template."""

from django import template
from django.templatetags.static import static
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


register.filter(country_name)
