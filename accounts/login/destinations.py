"""Keeping hold of the page that somebody is on their way to, while they log in or register."""

from urllib.parse import urlencode

from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest

from accounts.languages import split_language

# Nobody means to end up on one of these.
_ON_THE_WAY = (
    "/accounts/3rdparty/",
    "/accounts/confirm-email/",
    "/accounts/inactive/",
    "/accounts/login/",
    "/accounts/logout/",
    "/accounts/password/reset/",
    "/accounts/signup/",
)


def page_context(request: HttpRequest) -> dict[str, str | None]:
    """`onward` is the query for a link to such a page; `this_page` is where a reload leads."""
    is_on_the_way = request.path.startswith(_ON_THE_WAY)
    # Without its language, or choosing another would lead back to the same one.
    here = split_language(request.get_full_path())[1]
    destination = get_next_redirect_url(request) if is_on_the_way else here
    onward = f"?{urlencode({'next': destination})}" if destination not in (None, "", "/") else ""
    return {
        "onward": onward,
        "this_page": request.path + onward if is_on_the_way else destination,
    }
