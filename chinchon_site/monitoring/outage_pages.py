"""The page that says so when a request needs a part of the site that is down, or it is full."""

import sys

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response
from django.utils.translation import gettext_lazy as _
from django.views import defaults
from redis import RedisError

from accounts.refusals import Refusal, wants_json
from sockets.outages import OUTAGE_ERRORS, Unavailable, sentence_for
from sockets.process import process

_NEED_NO_DATABASE = {"healthz", "manifest", "metrics", "translations"}


class SiteFull(Refusal):
    code = "site_full"
    sentence = _("The site is full right now. Running games go on. Try again in a moment.")


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OUTAGE_ERRORS):
        part = "redis" if isinstance(error, RedisError) else "database"
        return _outage_page(request, Unavailable(), sentence_for([part]))
    return defaults.server_error(request)


def _outage_page(request: HttpRequest, refusal: Refusal, sentence: str) -> HttpResponse:
    page: HttpResponse
    if wants_json(request):
        page = JsonResponse(refusal.as_frame() | {"message": sentence})
    else:
        context = {"reason": sentence, "reloads": request.method == "GET"}
        context["may_have_a_table"] = vars(request).get("had_a_session", False)
        template = "site_full.html" if isinstance(refusal, SiteFull) else "503.html"
        page = HttpResponse(render_to_string(template, context))
    page.status_code = 503
    page.headers["Retry-After"] = "5"
    return page


class OutageMiddleware(MiddlewareMixin):
    """Answers 503 at once while the database is known to be down, or the page must give way."""

    def process_request(self, request: HttpRequest) -> None:
        refusal: Refusal | None = None
        if "database" in process.down:
            refusal = Unavailable()
        elif getattr(request, "scope", {}).get("is_turned_away"):
            refusal = SiteFull()
        vars(request)["outage"] = refusal
        if refusal:
            session_key = request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
            vars(request)["had_a_session"] = bool(session_key)

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        page = request.resolver_match.url_name if request.resolver_match else None
        if (refusal := vars(request)["outage"]) and page not in _NEED_NO_DATABASE:
            answer = _outage_page(request, refusal, refusal.message)
            if isinstance(refusal, SiteFull):
                # Otherwise Django would log each as an error.
                log_response("A page gave way", response=answer, request=request, level="info")
            return answer
        return None
