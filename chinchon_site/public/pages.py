"""The public pages. Each has an address in every language, for search engines and shared links."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import resolve
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.languages import split_language

TITLES = {
    "/": _("Play Chinchón online"),
    "/rules/": _("How to play Chinchón"),
    "/learn/": _("Learn by playing"),
    "/leaderboard/": _("Leaderboard"),
    "/fair-play/": _("Fair play"),
    "/privacy/": _("Privacy"),
}


def origin_of(request: HttpRequest) -> str:
    return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"


def _addresses(origin: str, path: str) -> dict[str, str]:
    """By `hreflang`. The address without a language follows the reader's browser."""
    in_each = {code: f"{origin}/{code}{path}" for code, _ in settings.LANGUAGES}
    return in_each | {"x-default": origin + path}


def page_context(request: HttpRequest) -> dict[str, Any]:
    path = split_language(request.path)[1]
    # A function, since the page for a wrong host name must not ask for the host.
    origin = partial(origin_of, request)
    return {
        "this_site": {
            "name": settings.SITE_NAME,
            "operator": settings.SITE_OPERATOR,
            "contact": settings.SITE_CONTACT,
            "origin": origin,
        },
        "preview_title": TITLES.get(path, TITLES["/"]),
        "in_languages": lambda: _addresses(origin(), path) if path in TITLES else {},
    }


@require_safe
def in_language(request: HttpRequest) -> HttpResponseBase:
    language, path = split_language(request.path)
    # A player's own choice holds everywhere, so this page would come out in two languages.
    if getattr(request.user, "language", "") not in ("", language):
        return redirect(request.get_full_path().removeprefix(f"/{language}"))
    page: HttpResponseBase = resolve(path).func(request)
    # So that the page's scripts, its socket and the next page speak the same language.
    page.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
    )
    return page


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    pages = [_addresses(origin_of(request), path) for path in TITLES]
    return render(request, "sitemap.xml", {"pages": pages}, content_type="application/xml")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", "Disallow: /admin/", "Disallow: /tables/"]
    lines.append(f"Sitemap: {origin_of(request)}/sitemap.xml")
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
