"""Whether somebody may register: always, only with a table's link, or never."""

from datetime import datetime

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

_INVITED_UNTIL = "invited_until"


def note_invitation(request: HttpRequest, until: datetime) -> None:
    request.session[_INVITED_UNTIL] = until.timestamp()


def noted(request: HttpRequest) -> dict[str, float]:
    return {_INVITED_UNTIL: request.session.get(_INVITED_UNTIL, 0)}


def is_open(request: HttpRequest) -> bool:
    if settings.CHINCHON_SIGNUP == "invitation":
        return bool(noted(request)[_INVITED_UNTIL] > timezone.now().timestamp())
    return settings.CHINCHON_SIGNUP == "open"
