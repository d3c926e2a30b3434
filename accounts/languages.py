"""Choosing a request's language: the player's own choice, or else the browser's."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from accounts.models import AnyUser, User


def language_for(user: AnyUser, request: HttpRequest) -> str:
    chosen = user.language if isinstance(user, User) else ""
    return chosen or translation.get_language_from_request(request)


def chosen_in_browser(request: HttpRequest) -> str:
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else ""


class ChosenLanguageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        # The health check must answer while the database, and so the session, cannot.
        if request.path != "/healthz":
            # Our part of the admin is in English, so Django's is too.
            is_admin = request.path.startswith("/admin/")
            request.LANGUAGE_CODE = "en" if is_admin else language_for(request.user, request)
            translation.activate(request.LANGUAGE_CODE)


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk).update(language=language)
    return set_language(request)
