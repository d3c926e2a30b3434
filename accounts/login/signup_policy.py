"""Whether a newcomer may register or play as a guest: always, only with a link, or never."""

from datetime import datetime, timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

_INVITED_UNTIL = "invited_until"
_NOTED_FOR = timedelta(days=1)


def note_invitation(request: HttpRequest, until: datetime) -> None:
    # Otherwise every fetch of a link's preview would store a session.
    if settings.CHINCHON_SIGNUP == "invitation":
        request.session[_INVITED_UNTIL] = min(until, timezone.now() + _NOTED_FOR).timestamp()


def noted(request: HttpRequest) -> dict[str, float]:
    return {_INVITED_UNTIL: request.session.get(_INVITED_UNTIL, 0)}


def is_open(request: HttpRequest) -> bool:
    # A guest with a name has been let in before.
    is_known = bool(getattr(request.user, "guest_name", ""))
    return admits(has_link=is_known or noted(request)[_INVITED_UNTIL] > timezone.now().timestamp())


def admits(*, has_link: bool) -> bool:
    policy = settings.CHINCHON_SIGNUP
    return policy == "open" or (policy == "invitation" and has_link)
