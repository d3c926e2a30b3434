"""Keeping every address that is a key out of search engines."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

HEADER = "X-Robots-Tag"
KEY_ARGUMENTS = {"code", "key", "token"}


class NoIndexMiddleware(MiddlewareMixin):
    """A view whose page is for everybody says so, by setting the header itself."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        arguments = request.resolver_match.kwargs if request.resolver_match else {}
        # The page for logging in has the key in `next`.
        if KEY_ARGUMENTS.intersection(arguments) or "next" in request.GET:
            response.headers.setdefault(HEADER, "noindex, nofollow")
        return response
