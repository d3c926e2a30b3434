"""Reading the request that opens a socket: its origin and its browser."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils.crypto import salted_hmac


def as_request(scope: Any) -> ASGIRequest:
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    return ASGIRequest({**scope, "method": "GET", "scheme": scheme}, BytesIO())


def is_from_our_page(request: ASGIRequest) -> bool:
    """Compares whole origins: a page on another port of this host is another site."""
    try:
        own = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return False
    # Browsers always send an origin. Without one it is a program, using its own cookie.
    return request.headers.get("Origin", own) in (own, *settings.CSRF_TRUSTED_ORIGINS)


def browser_of(request: ASGIRequest) -> str:
    """Tells visitors apart, who have no session, by the cookie that our pages' forms set."""
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return salted_hmac("browser", cookie).hexdigest() if cookie else ""
