"""Players' names in pages: `{% for seat, name in seats|with_shown_names %}`."""

from collections.abc import Iterable

from django import template

from games.models import Seat
from games.wording.faces import shown_names

register = template.Library()


@register.filter
def with_shown_names(seats: Iterable[Seat]) -> list[tuple[Seat, str]]:
    listed = list(seats)
    return list(zip(listed, shown_names(listed), strict=True))
