"""`{% csrf_token %}`, extended so that no form can lack the field that stops doubled sending."""

from django.template import Context, Library, Node
from django.template.base import Parser, Token
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.safestring import SafeString

from chinchon_site.doubled_forms import FIELD

register = Library()


class _TokenAndOnce(CsrfTokenNode):
    def render(self, context: Context) -> SafeString:
        markup = '{}<input type="hidden" name="{}" value="0">'
        return format_html(markup, super().render(context), FIELD)


@register.tag
def csrf_token(parser: Parser, token: Token) -> Node:
    return _TokenAndOnce()
