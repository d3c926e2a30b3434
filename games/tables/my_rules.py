"""A player's own rules: a preset with any options changed.

They are kept on the account, or in a cookie for a visitor. Until then they are guessed.
"""

from functools import cache, partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import urlencode
from django.utils.translation.trans_real import parse_accept_lang_header

from accounts.login.signed_in import member_of
from accounts.models import User
from games.engine.house_rules import choices_for, nearest_preset, rules_with
from games.engine.rules import Rules
from games.engine.storing import read_rules, write_rules
from games.tables.rules_form import RulesForm, names_rules

COOKIE = "rules"
BY_COUNTRY = {"AR": "argentina", "UY": "conga", "ES": "traditional", "HR": "standard"}


def rules_of(request: HttpRequest) -> Rules:
    # An error page may be drawn before the user is known.
    user = getattr(request, "user", None)
    if isinstance(user, User) and user.rules:
        return read_rules(user.rules)
    return _in_cookie(request) or rules_with(
        _guess(getattr(user, "country", ""), request.headers.get("Accept-Language", "")), {}
    )


def preset_of(request: HttpRequest) -> str:
    return nearest_preset(rules_of(request))


def choices_of(request: HttpRequest) -> dict[str, str]:
    return choices_for(rules_of(request))


def asked_or_own(request: HttpRequest) -> Rules:
    """The rules that the address names, if it names any. Wrong ones are refused."""
    return RulesForm(request.GET).valid_rules() if names_rules(request.GET) else rules_of(request)


def keep(request: HttpRequest, response: HttpResponse, rules: Rules) -> HttpResponse:
    if isinstance(request.user, User):
        keep_on_account(request.user, rules)
    # Also for a guest, who may yet log in to an account.
    if not member_of(request.user):
        response.set_cookie(
            COOKIE,
            urlencode(choices_for(rules)),
            max_age=settings.LANGUAGE_COOKIE_AGE,
            secure=settings.LANGUAGE_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def keep_on_account(user: User, rules: Rules) -> None:
    user.rules = write_rules(rules)
    user.save(update_fields=["rules"])


def bring_along(request: HttpRequest | None, user: User, **kwargs: Any) -> None:
    """At a login, an account without rules takes those that were chosen in this browser."""
    if request and not user.rules and (rules := _in_cookie(request)):
        keep_on_account(user, rules)


def page_context(request: HttpRequest) -> dict[str, Any]:
    # Templates call these. A lazy object would keep its request alive in the engine's caches.
    rules = cache(partial(rules_of, request))
    return {"my_rules": rules, "my_choices": lambda: choices_for(rules())}


def _in_cookie(request: HttpRequest) -> Rules | None:
    choices = QueryDict(request.COOKIES.get(COOKIE))
    return (
        form.rules() if names_rules(choices) and (form := RulesForm(choices)).is_valid() else None
    )


def _guess(country: str, accept_language: str) -> str:
    """By the profile's country, then by the regions of the browser's languages."""
    languages = [tag for tag, _ in parse_accept_lang_header(accept_language)]
    for place in (country, *(tag.partition("-")[2].upper() for tag in languages)):
        if place in BY_COUNTRY:
            return BY_COUNTRY[place]
    speaks_spanish = languages and languages[0].partition("-")[0] == "es"
    return "traditional" if speaks_spanish else "standard"
