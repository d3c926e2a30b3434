"""Lets the front page ask whom to invite to the guided game."""

from django import template

from accounts.models import AnyUser
from games.views.page_data import is_new_player

register = template.Library()


@register.filter
def is_newcomer(user: AnyUser) -> bool:
    return not user.is_authenticated or is_new_player(user)
