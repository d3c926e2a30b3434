"""The page that says so when a request needs a part of the site that is down."""

import sys

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults
from redis import RedisError

from accounts.refusals import wants_json
from sockets.outages import OUTAGE_ERRORS, Unavailable, sentence_for
from sockets.process import process

_NEED_NO_DATABASE = {"healthz", "manifest", "metrics", "translations"}


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OUTAGE_ERRORS):
        return _outage_page(request, "redis" if isinstance(error, RedisError) else "database")
    return defaults.server_error(request)


def _outage_page(request: HttpRequest, part: str) -> HttpResponse:
    sentence = sentence_for([part])
    page: HttpResponse
    if wants_json(request):
        page = JsonResponse(Unavailable().as_frame() | {"message": sentence})
    else:
        context = {"reason": sentence, "reloads": request.method == "GET"}
        page = HttpResponse(render_to_string("503.html", context))
    page.status_code = 503
    page.headers["Retry-After"] = "5"
    return page


class OutageMiddleware(MiddlewareMixin):
    """While the database is known to be down, answers 503 at once instead of waiting for it."""

    def process_request(self, request: HttpRequest) -> None:
        vars(request)["lacks_database"] = "database" in process.down
        if vars(request)["lacks_database"]:
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        page = request.resolver_match.url_name if request.resolver_match else None
        if vars(request)["lacks_database"] and page not in _NEED_NO_DATABASE:
            return _outage_page(request, "database")
        return None
