"""Gives every template the player's present table."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.tables import seating


def active_table(request: HttpRequest) -> dict[str, Any]:
    """Lets every page show the way back to the player's table."""
    return {"active_table": SimpleLazyObject(lambda: seating.active_table(request.user))}
