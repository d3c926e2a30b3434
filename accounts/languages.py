"""Choosing a request's language: the player's own choice, or else the browser's."""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts.models import AnyUser, User

# Speakers of Catalan, Galician and Basque read Spanish too.
_READS_SPANISH = re.compile(r"(^|,)\s*(ca|gl|eu)\b[\w-]*", re.IGNORECASE)


def language_for(user: AnyUser, request: HttpRequest) -> str:
    chosen = user.language if isinstance(user, User) else ""
    return chosen or language_of_browser(request)


def language_of_browser(request: HttpRequest) -> str:
    wanted = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
    request.META["HTTP_ACCEPT_LANGUAGE"] = _READS_SPANISH.sub(r"\1es", wanted)
    return translation.get_language_from_request(request)


def split_language(path: str) -> tuple[str, str]:
    """`/es/rules/` is `es` and `/rules/`. The language is empty if the address has none."""
    code, slash, rest = path[1:].partition("/")
    return (code, f"/{rest}") if slash and code in dict(settings.LANGUAGES) else ("", path)


def chosen_in_browser(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""


class ChosenLanguageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        # The health check must answer while the database, and so the session, cannot.
        if request.path != "/healthz":
            request.LANGUAGE_CODE = _in_the_address(request) or language_for(request.user, request)
            translation.activate(request.LANGUAGE_CODE)


def _in_the_address(request: HttpRequest) -> str:
    # So the scripts' sentences are in their page's language, and come without the database.
    if request.path == "/translations.js":
        return next((code for code, _ in settings.LANGUAGES if code in request.GET), "")
    return split_language(request.path)[0]


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk).update(language=language)
    return set_language(request)
