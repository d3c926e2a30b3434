"""What answers tell browsers and search engines, beyond the headers that Django sets."""

from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

HEADER = "X-Robots-Tag"
KEY_ARGUMENTS = {"code", "key", "token"}


class NoIndexMiddleware(MiddlewareMixin):
    """Keeps addresses that are keys out of searches. A public page sets the header itself."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        arguments = request.resolver_match.kwargs if request.resolver_match else {}
        # The page for logging in has the key in `next`.
        if KEY_ARGUMENTS.intersection(arguments) or "next" in request.GET:
            response.headers.setdefault(HEADER, "noindex, nofollow")
        return response


class WithdrawHstsMiddleware(MiddlewareMixin):
    """With `HSTS_SECONDS=0`, browsers must forget an earlier HSTS. Django sends nothing."""

    def __init__(self, get_response: Any) -> None:
        if settings.SECURE_HSTS_SECONDS or not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers["Strict-Transport-Security"] = "max-age=0"
        return response
